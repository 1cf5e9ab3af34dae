const net = require('node:net');
const { once } = require('node:events');
const listening = async (...args) => { const server = net.createServer(...args).listen(0); await once(server, 'listening'); return server; };

async function backPressure() {
  const SIZE = 24 << 20;
  let written = false;
  const server = await listening((socket) => {
    console.log('write returns', socket.write(Buffer.alloc(SIZE, 'x'), () => (written = true)));
    socket.on('drain', () => console.log('drain')).end();
  });
  const client = net.connect(server.address().port);
  await new Promise((resolve) => setTimeout(resolve, 30));
  console.log('written while nobody reads:', written, 'held:', client.readableLength <= 128 << 10);
  let size = 0;
  for await (const chunk of client) size += chunk.length;
  console.log('all came:', size === SIZE, written);
  server.close();
}

async function halfOpen() {
  const server = await listening({ allowHalfOpen: true }, (socket) => {
    let text = '';
    socket.setEncoding('utf8').on('data', (more) => (text += more)).on('end', () => {
      console.log(socket.readyState);
      setTimeout(() => socket.end(text.toUpperCase()), 5);
    });
  });
  const client = net.connect(server.address().port, '127.0.0.1');
  console.log(client.readyState, client.pending);
  client.write('h\u00e9');
  client.write('6c6c', 'hex');
  client.end(Buffer.from('o'));
  console.log(String(Buffer.concat(await client.toArray())));
  server.close();
}

async function idle() {
  const server = await listening((socket) => socket.pipe(socket));
  const client = net.connect(server.address().port, '127.0.0.1').resume();
  await once(client.setTimeout(20), 'timeout');
  console.log('timeout', client.destroyed, client.remotePort === server.address().port);
  server.unref().getConnections((_, count) => console.log(count, 'open'));
  client.end();
}

process.on('exit', () => console.log('an unref\'d server keeps nothing alive'));
backPressure().then(halfOpen).then(idle);
