// In a poll phase, ports and sockets go in the order that they became ready.
const net = require('node:net');

function viaChannel(label) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    console.log(label);
    port1.close();
  };
  port2.postMessage(0);
}

function exchange(answer, then) {
  const server = net.createServer((socket) => socket.once('data', () => answer(socket)));
  server.listen(0, '127.0.0.1', () => {
    net.connect(server.address().port, '127.0.0.1')
      .on('data', () => {
        console.log('data');
        viaChannel('sent by the data listener');
        setImmediate(() => console.log('immediate'));
      })
      .on('close', () => server.close(() => setTimeout(then, 20)))
      .write('ping');
  });
}

exchange((socket) => {
  socket.end('pong');
  viaChannel('sent after the write');
}, () => exchange((socket) => {
  viaChannel('sent before the write');
  socket.end('pong');
}, () => {}));
