// Messages come in the poll phase, with a drain after each, and `close` in the close phase.
const { port1, port2 } = new MessageChannel();
port2.on('message', (message) => {
  console.log('message', message);
  process.nextTick(() => console.log('tick'));
  if (message !== 'last') return;
  port2.close();
  setImmediate(() => console.log('second immediate'));
});
port2.on('close', () => console.log('closed'));
setImmediate(() => console.log('immediate'));
port1.postMessage(new Map([[1, new Date(0)]]));
port1.postMessage('last');

// A waiting message keeps the loop alive if its port has a ref now, whatever it had at the posting.
process.once('beforeExit', () => {
  const { port1: sender, port2: receiver } = new MessageChannel();
  receiver.on('message', (message) => console.log(message)).unref();
  sender.postMessage('ref after posting');
  receiver.ref();
  receiver.once('message', () => {
    receiver.unref();
    process.once('beforeExit', () => {
      receiver.ref();
      sender.postMessage('never: unref after posting');
      receiver.unref();
    });
  });
});
