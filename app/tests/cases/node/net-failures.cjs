const net = require('node:net');
const { once } = require('node:events');
const HOST = '127.0.0.1';
const listening = async (...args) => { const server = net.createServer(...args).listen(0, HOST); await once(server, 'listening'); return server; };
const closed = (socket) => new Promise((resolve) => socket.on('close', resolve));
const show = (what, port) => (error) => console.log(what, error.message.replace(port, 'PORT'), Object.keys(error).join());
const attempt = (action) => { try { action(); } catch (error) { console.log(error.code, error.message); } };

(async () => {
  let server = await listening();
  let { port } = server.address();
  const second = net.createServer().listen(port, HOST);
  show('in use:', port)((await once(second, 'error'))[0]);
  attempt(() => server.listen(0));
  attempt(() => second.listen(70000));
  attempt(() => net.connect({}));
  attempt(() => net.connect(-1));
  server.close();
  server.close((error) => console.log(error.code));
  const refused = net.connect(port, HOST).on('error', show('refused:', port));
  refused.write('x', (error) => console.log('its write:', error.code));
  console.log('had error', await closed(refused));

  server = await listening({ pauseOnConnect: true }, (socket) => setTimeout(() => socket.destroy(), 20));
  const unread = net.connect(server.address().port, HOST).on('error', show('closed unread:'));
  unread.write('never read');
  await closed(unread);
  server.close();

  server = await listening((socket) => socket.end());
  const late = net.connect(server.address().port, HOST).resume().on('error', show('after the end:'));
  late.on('finish', () => late.write('late'));
  await closed(late);
  server.close();

  server = await listening((socket) => socket.destroy());
  const gone = net.connect({ port: server.address().port, host: HOST, allowHalfOpen: true }).resume();
  gone.on('error', show('written twice:')).on('end', () => gone.write('a', () => gone.write('b')));
  await closed(gone);
  server.close();

  server = await listening((socket) => socket.on('error', () => {}));
  server.maxConnections = 1;
  server.on('drop', (who) => console.log('dropped', who.remoteAddress));
  const [kept, dropped] = [1, 2].map(() => net.connect(server.address().port, HOST).resume());
  await closed(dropped);
  kept.cork();
  kept.write(Buffer.alloc(32 << 20), (error) => console.log('cut short:', error?.code));
  kept.uncork();
  await closed(kept.destroy());
  server.close(() => console.log('done'));
  console.log(['1.2.3.4', '01.2.3.4', '::', '::ffff:1.2.3.4', '1::2::3', 'fe80::1%eth0', '1:2:3:4:5:6:7', 'a.b'].map(net.isIP).join());
})();
