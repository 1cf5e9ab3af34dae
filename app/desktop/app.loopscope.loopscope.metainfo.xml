<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.loopscope.loopscope</id>
  <name>loopscope</name>
  <summary>Run JavaScript on an event loop that you can watch</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      A page in loopscope really freezes, because its event loop really does not reach the render
      step. The inspector beside it keeps moving and says why.
    </p>
    <ul>
      <li>Lessons on tasks, microtasks, rendering and the phases of Node, side by side</li>
      <li>Step any program forwards and backwards, with a sentence for each step</li>
      <li>Count dropped frames, and find the line that caused them</li>
      <li>Record screencasts that keep the freeze and lose no frame</li>
    </ul>
  </description>
  <launchable type="desktop-id">loopscope.desktop</launchable>
  <provides>
    <binary>loopscope</binary>
    <mediatype>text/javascript</mediatype>
    <mediatype>text/html</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
