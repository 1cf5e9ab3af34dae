const { once } = require('node:events');
const net = require('node:net');

const server = net.createServer((socket) => socket.pipe(socket)).listen(0, async () => {
  const socket = new net.Socket().resume();
  for (const text of ['first', 'é']) {
    socket.connect(server.address().port, '127.0.0.1').end(text);
    await once(socket, 'close');
    console.log(socket.bytesWritten, socket.bytesRead);
  }
  server.close();
});
