// Runs on a thread with a loop of its own.
onmessage = (message) => {
  crunch(message.data);
  postMessage("done");
};

function crunch(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end) {}
}
