// Each line has the number of the loop's turn, so this holds how many turns each thing takes.
const net = require('node:net');
let turn = 0;
let isOver = false;
(function count() { turn++; if (!isOver) setImmediate(count); })();
const log = (...parts) => console.log(turn, ...parts);
const watch = (name, socket) => {
  for (const event of ['connect', 'ready', 'end', 'finish', 'drain']) socket.on(event, () => log(name, event));
  socket.on('data', (data) => log(name, 'data', String(data)));
  socket.on('close', (hadError) => log(name, 'close', hadError, socket.bytesRead, socket.bytesWritten));
  return socket.on('error', (error) => log(name, 'error', error.code));
};
let served = 0;
const server = net.createServer((socket) => {
  const name = `served ${++served}`;
  log(name, 'accepted');
  watch(name, socket).once('data', (data) => {
    if (String(data) === 'ends') socket.end('bye', () => log(name, 'end callback'));
    if (String(data) === 'echo') socket.write('echo', () => log(name, 'write callback'));
    if (String(data) === 'dies') socket.destroy();
    if (String(data) === 'resets') socket.resetAndDestroy();
  });
  if (served === 5) server.close(() => { log('server close'); setImmediate(() => setImmediate(() => (isOver = true))); });
});
server.listen(0, '127.0.0.1', () => {
  log('listening');
  const call = (name) => watch(name, net.connect(server.address().port, '127.0.0.1'));
  call('a').write('ends');
  call('b').end('echo');
  call('c').write('dies');
  call('d').write('resets');
  const e = call('e').once('data', () => setImmediate(() => e.end()));
  e.write('echo');
});
