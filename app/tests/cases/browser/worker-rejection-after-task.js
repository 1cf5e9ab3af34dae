// A page looks for rejections after each listener's microtasks, and a worker after the whole task.
function race(log, done) {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    log("unhandledrejection");
    setTimeout(done);
  });
  const { port1, port2 } = (globalThis.channel = new MessageChannel());
  port1.onmessage = () => Promise.reject(new Error("lost"));
  port1.addEventListener("message", () => scheduler.postTask(() => log("task")));
  port2.postMessage(0);
}

if (globalThis.document) {
  const { src } = document.currentScript;
  race((line) => console.log("page:", line), () => {
    globalThis.worker = new Worker(src);
    worker.onmessage = ({ data }) => console.log("worker:", data);
  });
} else {
  race((line) => postMessage(line), () => {});
}
