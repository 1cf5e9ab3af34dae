const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');

const storage = new AsyncLocalStorage();
const tell = (what) => console.log(what, storage.getStore());
const listen = (server) => once(storage.run('listen', () => server.listen(0)), 'listening');

async function overNet() {
  const server = net.createServer((socket) => {
    tell('connection');
    socket.once('data', () => {
      tell('data');
      storage.run('write', () => socket.write(Buffer.alloc(2e7), () => {
        tell('written');
        storage.run('end', () => socket.end(() => tell('ended')));
      }));
    });
  });
  await listen(server);
  net.connect(server.address().port, '127.0.0.1').resume().write('x');
  await once((await once(server, 'connection'))[0], 'close');
  server.close();
}

async function overHttp() {
  const server = http.createServer((req, res) => {
    tell('request');
    res.end();
  });
  await listen(server);
  const socket = net.connect(server.address().port, '127.0.0.1').resume();
  await once(socket.end('GET / HTTP/1.0\r\n\r\n'), 'close');
  server.close();

  const plain = http.createServer((req, res) => {
    process.nextTick(tell, 'a tick from before enterWith');
    storage.enterWith('entered');
    res.end();
  }).listen(0);
  await once(net.connect(plain.address().port, '127.0.0.1').resume().end('POST / HTTP/1.0\r\nContent-Length: 1\r\n\r\nx'), 'close');
  plain.close();
}

overNet().then(overHttp);
