const channel = new BroadcastChannel("work");
const source = `const channel = new BroadcastChannel("work");
  channel.onmessage = ({ data }) => channel.postMessage(new Map([["double", data * 2]]));
  channel.postMessage("ready");`;
channel.postMessage("too early");
channel.onmessage = ({ data }) => {
  console.log(data === "ready" ? data : data.get("double"));
  if (data === "ready") channel.postMessage(21);
};
setTimeout(() => new Worker(URL.createObjectURL(new Blob([source]))), 50);
