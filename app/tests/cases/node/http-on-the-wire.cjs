const { once, play, textOf } = require('./_http.cjs');
const get = (path, more = '') => `GET ${path} HTTP/1.1\r\nHost: a\r\n${more}\r\n`;
const last = (path, more = '') => get(path, `${more}Connection: close\r\n`);
const attempt = (act) => { try { act(); } catch (error) { console.log(error.code, error.message); } };

play({
  async framing({ server, say }) {
    const ways = {
      '/whole': (res) => res.end('héllo'),
      '/empty': (res) => res.end(),
      '/parts': (res) => { res.write('ab'); res.write(''); res.write(Buffer.from('cde')); res.end('66', 'hex'); },
      '/head-first': (res) => res.writeHead(201, 'Made', { 'X-A': [1, 2] }).end('x'),
      '/length': (res) => { res.setHeader('Content-Length', 2).write('a'); res.end(Buffer.from('b')); },
      '/none': (res) => res.writeHead(204).end('ignored'),
      '/trailers': (res) => { res.setHeader('Trailer', 'Sum').addTrailers({ Sum: 3 }); res.end('abc'); },
      '/merged': (res) => res.setHeader('A', 1).appendHeader('a', 2).writeHead(299, ['B', 1, 'B', 2]).end(),
      '/bare': (res) => { for (const name of ['Date', 'Content-Length', 'Transfer-Encoding']) res.removeHeader(name); res.end('to the end'); },
    };
    server.on('request', (req, res) => ways[req.url](res));
    for (const path of Object.keys(ways)) await say(last(path));
    await say(last('/whole').replace('GET', 'HEAD'));
    await say('GET /parts HTTP/1.0\r\n\r\n');
    await say('GET /length HTTP/1.0\r\nConnection: keep-alive\r\n\r\n', last('/empty'));
  },
  async 'pipelined responses keep their order'({ server, say }) {
    server.on('request', (req, res) => {
      console.log('handling', req.url, Boolean(res.socket));
      res.on('finish', () => console.log('finish', req.url));
      if (req.url === '/1') setImmediate(() => res.end('first'));
      else res.end(req.url);
    });
    await say(get('/1') + get('/2') + last('/3'));
  },
  async 'a request in pieces'({ server, say }) {
    server.on('request', async (req, res) => {
      const body = await textOf(req);
      console.log(req.method, req.url, req.httpVersion, req.headers, req.rawHeaders, body, req.trailers);
      res.end();
    });
    const text = 'PUT /a?b=c HTTP/1.1\r\nHost: a\r\nHost: b\r\nX: 1 \r\nx:\t2\r\nEmpty:\r\nCookie: a\r\nCookie: b\r\nSet-Cookie: c\r\nL: \xe9\r\n' +
      'Connection: close\r\nTransfer-Encoding: chunked\r\n\r\n2;note\r\nab\r\n1\r\nc\r\n0\r\nSum: 3\r\n\r\n';
    await say(text);
    await say(...[...text].flatMap((letter) => [letter, () => new Promise(setImmediate)]));
  },
  async expectations({ server, say }) {
    server.on('request', async (req, res) => res.end(await textOf(req)));
    const head = 'POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: 2\r\nExpect: ';
    await say(`${head}100-continue\r\n\r\n`, (socket) => once(socket, 'data'), 'hi');
    await say(`${head}wonders\r\n\r\n`);
    server.on('checkContinue', (req, res) => res.writeHead(413).end());
    await say(`${head}100-continue\r\n\r\n`);
  },
  async 'bad requests'({ server, say }) {
    server.on('request', (req, res) => req.resume().on('end', () => res.end('fine')));
    const post = (more) => `POST / HTTP/1.1\r\nHost: a\r\n${more}`;
    const bad = ['nonsense\r\n\r\n', 'GET / HTTP/5.0\r\n\r\n', last('/', 'A b: c\r\n'), last('/', 'A: b\n'), last('/', 'A: b\r\n c\r\n'),
      last('/', `A: ${'a'.repeat(17000)}\r\n`), last(`/${'a'.repeat(17000)}`), post('Content-Length: x\r\n\r\n'),
      post('Transfer-Encoding: chunked\r\n\r\nz\r\n'), post('Content-Length: 1\r\nContent-Length: 2\r\n\r\n'),
      post('Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n'), last('/', 'A: \0\r\n'), 'GET / HTTP/1.1\r\n\r\n',
      'GET / HTTP/1.0\n\n', 'GET / HTTP/1.0\r\nA: b\r\n\n', last('/caf\xe9'), last('/a\tb')];
    for (const text of bad) await say(text);
    await say('GET / HT', (socket) => socket.end());
    server.on('clientError', (error, socket) => socket.end(`${error.code} ${error.message}`));
    for (const place of [0, 1, 2, 3, 5, 7, 8, 15]) await say(bad[place]);
    await say(last('/', `A: ${'a'.repeat(16000)}\r\n`));
  },
  async limits({ server, say }) {
    server.on('request', (req, res) => res.end()).on('dropRequest', (req) => console.log('dropped', req.url));
    server.maxRequestsPerSocket = 2;
    await say(get('/1') + get('/2') + last('/3'));
  },
  async upgrades({ server, say }) {
    const asking = get('/', 'Connection: Upgrade\r\nUpgrade: echo\r\n');
    server.on('request', (req, res) => res.end(`plain ${req.upgrade}`));
    await say(asking, (socket) => once(socket, 'data'), last('/'));
    server.on('upgrade', (req, socket, rest) => socket.on('data', (more) => socket.end(`${more}`)).write(`${req.headers.upgrade} ${rest} `));
    await say(`${asking}early`, (socket) => once(socket, 'data'), 'late');
    await say('CONNECT a:1 HTTP/1.1\r\n\r\n');
  },
  async misuse({ server, say }) {
    server.on('request', (req, res) => {
      attempt(() => res.setHeader('a b', 1));
      attempt(() => res.setHeader('a', 'b\r\nc'));
      attempt(() => res.setHeader('a'));
      attempt(() => res.writeHead(42));
      attempt(() => res.end({}));
      console.log({ ...res.setHeader('X-One', 1).getHeaders() }, res.getRawHeaderNames(), res.headersSent);
      res.on('error', (error) => console.log(error.code)).end('once');
      attempt(() => res.setHeader('a', 1));
      attempt(() => res.writeHead(200));
      console.log(res.write('more'), res.writableEnded, res.headersSent);
    });
    await say(last('/'));
  },
});
