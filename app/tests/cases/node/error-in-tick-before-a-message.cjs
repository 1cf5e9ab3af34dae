// A tick that throws leaves the microtasks queued, and the port's other messages wait a turn.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
for (const name of ['first', 'second']) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    console.log(name, data);
    if (data === 2) port1.close();
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => {
      throw new Error('from a tick');
    });
  };
  port2.postMessage(1);
  port2.postMessage(2);
}
