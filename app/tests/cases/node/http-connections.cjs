const { AsyncLocalStorage } = require('node:async_hooks');
const { pipeline } = require('node:stream/promises');
const { http, net, once, play, textOf } = require('./_http.cjs');
const ask = (url, options, body) => new Promise((resolve, reject) => http.request(url, options, resolve).on('error', reject).end(body));
const read = async (...args) => textOf(await ask(...args));
const attempt = (act) => { try { act(); } catch (error) { console.log(error.code, error.message); } };

play({
  async 'what a client sends'({ server, url, port }) {
    server.on('request', async (req, res) => res.end(`${req.method} ${req.url} ${req.rawHeaders} ${await textOf(req)}`.replace(port, 'PORT')));
    console.log(await read(`${url}/a?b#c`, { agent: false, auth: 'me:secret' }));
    console.log(await read(url, { method: 'post', path: '/p', headers: { Cookie: ['a', 'b'], X: [1, 2] } }, 'é'));
    const head = await ask(url, { method: 'HEAD' });
    console.log(head.statusCode, head.statusMessage, await textOf(head), head.complete);
    attempt(() => http.get(`${url}/`, { path: '/a b' }));
    attempt(() => http.get(url, { method: 'a b' }));
    attempt(() => http.get(url.replace('http', 'https')));
  },
  async 'an agent limits and reuses its sockets'({ server, url }) {
    let connections = 0;
    server.on('connection', () => connections++).on('request', (req, res) => res.end(req.url));
    for (const options of [{ keepAlive: true, maxSockets: 2 }, { maxSockets: 1 }, {}]) {
      const agent = new http.Agent(options);
      const answers = [1, 2, 3, 4, 5].map((n) => read(`${url}/${n}`, { agent }));
      console.log(Object.values(agent.requests).flat().length, `${await Promise.all(answers)}`, connections);
      agent.destroy();
    }
  },
  async 'a socket that is used again has the new context'({ server, url }) {
    const storage = new AsyncLocalStorage();
    const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
    server.on('request', (req, res) => res.end());
    const show = (name) => new Promise((resolve) => storage.run(name, () => http.get(url, { agent }, (res) => {
      console.log(name, storage.getStore());
      res.resume().req.on('close', resolve);
    })));
    await Promise.all([show('first'), show('queued')]);
    await show('later');
  },
  async 'a handler that throws spoils its connection'({ server, say }) {
    process.once('uncaughtException', (error) => console.log(error.message));
    server.on('request', (req, res) => {
      res.end();
      throw new Error('thrown');
    });
    const text = 'GET / HTTP/1.1\r\nHost: a\r\n\r\n';
    await say(text, (socket) => once(socket, 'data'), text);
  },
  async 'a client that never reads is read no further'({ server, port }) {
    let handled = 0;
    const body = Buffer.alloc(1 << 20);
    server.on('request', (req, res) => res.end(body) && handled++);
    const client = net.connect(port, '127.0.0.1').pause();
    for (let sent = 0; sent < 200; sent++) {
      client.write('GET / HTTP/1.1\r\nHost: a\r\n\r\n');
      await new Promise(setImmediate);
    }
    console.log(handled > 0 && handled < 50);
    client.destroy();
  },
  async 'back pressure'({ server, url }) {
    server.on('request', (req, res) => pipeline(req, res));
    const req = http.request(url, { method: 'POST' });
    const answer = once(req, 'response').then(([res]) => textOf(res));
    console.log(req.write('a'.repeat(100_000)));
    await once(req, 'drain');
    await pipeline(Array(20).fill(Buffer.alloc(50_000, 'b')), req);
    console.log((await answer).length);
  },
  async 'close waits for the busy, and ends the idle'({ server, url }) {
    server.on('request', (req, res) => req.url === '/idle' && res.end());
    const busy = read(`${url}/busy`, { agent: false });
    const [, res] = await once(server, 'request');
    const idle = await ask(`${url}/idle`, {});
    const { socket } = idle;
    await textOf(idle);
    const done = new Promise((resolve) => server.close(resolve));
    await once(socket.ref(), 'close');
    console.log('the idle one has gone', server.listening);
    res.end('late');
    console.log(await busy, await done);
  },
  async timeouts({ server, say }) {
    server.on('request', (req, res) => req.url === '/' && res.end());
    Object.assign(server, { keepAliveTimeout: 5, keepAliveTimeoutBuffer: 0 });
    await say('GET / HTTP/1.1\r\nHost: a\r\n\r\n');
    server.on('request', (req, res) => res.setTimeout(5, () => res.writeHead(503, { Connection: 'close' }).end()));
    await say('GET /never HTTP/1.1\r\nHost: a\r\n\r\n');
    const strict = http.createServer({ headersTimeout: 5, connectionsCheckingInterval: 5 }).listen(0, '127.0.0.1');
    await once(strict, 'listening');
    const [answer] = await once(net.connect(strict.address().port, '127.0.0.1'), 'data');
    console.log(JSON.stringify(`${answer}`));
    strict.close();
  },
  async 'pipelined requests share no context'({ server, say }) {
    const storage = new (require('node:async_hooks').AsyncLocalStorage)();
    server.on('request', (req, res) => {
      res.end(`${storage.getStore()}`);
      storage.enterWith(req.url);
    });
    await say('GET /1 HTTP/1.1\r\nHost: a\r\n\r\nGET /2 HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
  },
  async 'odd responses'() {
    for (const text of ['HTTP/1.0 200\r\n\r\nto the end', 'nonsense', 'HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort',
      'HTTP/1.1 304 Same\r\nContent-Length: 9\r\n\r\n']) {
      const raw = net.createServer((socket) => socket.once('data', () => socket.end(text))).listen(0, '127.0.0.1');
      await once(raw, 'listening');
      console.log(await read(`http://127.0.0.1:${raw.address().port}`, {}).catch((error) => `${error.code} ${error.message}`));
      raw.close();
    }
  },
  async fetch({ server, url, port }) {
    let open;
    server.on('request', async (req, res) => {
      if (req.url === '/moved') res.writeHead(303, { Location: '/there' }).end('unread');
      else if (req.url === '/open') (open = res).write('a');
      else if (req.url === '/cookies') res.setHeader('Set-Cookie', ['a=1', 'b=2']).setHeader('X', [1, 2]).end();
      else if (req.url === '/gone') res.destroy();
      else if (req.url === '/packed') res.setHeader('Content-Encoding', 'gzip').end(require('node:zlib').gzipSync('unpacked'));
      else res.end(`${req.method} ${req.url} ${req.rawHeaders} ${await textOf(req)}`.replace(port, 'PORT'));
    });
    const posting = { method: 'POST', body: 'é', headers: { authorization: 'me' } };
    for (const path of ['/', '/moved', '/packed']) {
      const response = await fetch(url + path, posting);
      console.log(response.status, response.redirected, response.url.slice(url.length), await response.text());
    }
    const { headers } = await fetch(`${url}/cookies`);
    console.log(headers.getSetCookie(), headers.get('set-cookie'), [...headers].slice(-3));
    console.log(Response.json(1, { headers: { a: 'b' } }).headers);
    const early = await fetch(`${url}/open`);
    open.end('b');
    console.log(await early.text());
    const controller = new AbortController();
    const left = await fetch(`${url}/open`, { signal: controller.signal });
    controller.abort();
    console.log(await left.text().catch((error) => error.name), (await once(open, 'close')).length);
    console.log(await fetch(`${url}/gone`).catch((error) => `${error.message} ${error.cause.code}`));
    server.closeAllConnections();
    for (const data of ['data:,é%20%C3%A9', 'data:text/csv;base64,YSxi', 'data:;base64,*']) {
      console.log(await fetch(data).then(async (got) => `${got.headers.get('content-type')} ${await got.text()}`, (error) => error.message));
    }
  },
});
