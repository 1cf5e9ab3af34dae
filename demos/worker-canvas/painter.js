// A worker has a loop of its own, with its own render step.
importScripts("wave.js");
onmessage = (message) => animate(message.data);
