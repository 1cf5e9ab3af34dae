// Messages that were delivered before the loop slept give later ones no head start over a socket.
const net = require('node:net');

const { port1, port2 } = new MessageChannel();
const server = net.createServer((socket) => {
  port1.onmessage = ({ data }) => {
    console.log(data);
    if (data === 'first') port2.postMessage('second');
    if (data === 'second') {
      setTimeout(() => {
        socket.end('pong');
        port2.postMessage('sent after the write');
      }, 100);
    }
  };
  port2.postMessage('first');
});
server.listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1')
    .on('data', () => console.log('data'))
    .on('close', () => server.close(() => port1.close()));
});
