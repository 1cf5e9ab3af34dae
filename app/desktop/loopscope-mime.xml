<?xml version="1.0" encoding="UTF-8"?>
<!-- Where the user has chosen no default, the first launcher that names a file's own type opens it,
     and ~/.local comes before the browser's /usr. Launchers for a parent type are offered too, but
     after all of those. So loopscope's launcher names only this parent, which no file has as its
     type. text/plain is repeated to keep it the earlier parent, so that editors come first too. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-loopscope-runnable">
    <comment>Script or page</comment>
  </mime-type>
  <mime-type type="text/html">
    <sub-class-of type="text/plain"/>
    <sub-class-of type="text/x-loopscope-runnable"/>
  </mime-type>
  <!-- One of these two is an alias of the other; which one depends on the release. -->
  <mime-type type="text/javascript">
    <sub-class-of type="text/plain"/>
    <sub-class-of type="text/x-loopscope-runnable"/>
  </mime-type>
  <mime-type type="application/javascript">
    <glob pattern="*.cjs"/>
    <sub-class-of type="text/plain"/>
    <sub-class-of type="text/x-loopscope-runnable"/>
  </mime-type>
  <!-- Other types have *.ts too: Qt's translations and MPEG streams, which are told by their first bytes. -->
  <mime-type type="application/typescript">
    <comment>TypeScript program</comment>
    <glob pattern="*.ts"/>
    <glob pattern="*.mts"/>
    <glob pattern="*.cts"/>
    <glob pattern="*.tsx"/>
    <sub-class-of type="text/plain"/>
    <sub-class-of type="text/x-loopscope-runnable"/>
  </mime-type>
  <mime-type type="text/jsx">
    <comment>JSX program</comment>
    <glob pattern="*.jsx"/>
    <sub-class-of type="text/plain"/>
    <sub-class-of type="text/x-loopscope-runnable"/>
  </mime-type>
</mime-info>
