// A port queues a task for its first message, and for the others only once that one is delivered.
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log(data);
  if (data === "first") scheduler.postTask(() => console.log("task from the first"));
};
port2.postMessage("first");
port2.postMessage("second");
port2.postMessage("third");
scheduler.postTask(() => console.log("task from the script"));
