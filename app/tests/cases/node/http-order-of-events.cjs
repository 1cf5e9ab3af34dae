const { http, once, play, watch } = require('./_http.cjs');
const closed = (emitter) => new Promise((resolve) => emitter.on('close', resolve));
/** Shows where the ticks and microtasks of this moment fall among the events. */
function mark(name, ticks = 4) {
  queueMicrotask(() => console.log(name, 'microtask'));
  const tick = (count) => count <= ticks && process.nextTick(() => { console.log(name, 'tick', count); tick(count + 1); });
  tick(1);
}
const REQUEST = 'data end aborted error close';
const RESPONSE = 'prefinish finish close';
const CLIENT = 'socket continue information finish response timeout abort error close';

play({
  async 'a server with no body to read'({ server, say }) {
    server.on('request', (req, res) => {
      watch('req', req, 'end close');
      watch('res', res, RESPONSE).end('a', () => console.log('ended'));
      mark('handler', 7);
    });
    await say('GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
  },
  async 'a body that comes with its head'({ server, say }) {
    server.on('request', (req, res) => {
      watch('req', req, REQUEST).on('data', () => console.log(req.complete)).on('end', () => { res.end(); mark('end'); });
      watch('res', res, RESPONSE).write('a', () => console.log('written'));
      mark('handler');
    });
    await say('POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\n\r\n');
  },
  async 'a client'({ server, url }) {
    server.on('request', (req, res) => res.end('a'));
    for (const agent of [false, undefined, undefined]) {
      const req = watch('req', http.get(url, { agent }, (res) => { watch('res', res, REQUEST); mark('response', 8); }), CLIENT);
      mark('get');
      await closed(req);
      console.log(req.reusedSocket, req.destroyed);
      await new Promise(setImmediate);
    }
  },
  async 'a client that waits to continue'({ server, url }) {
    server.on('request', (req, res) => { res.writeEarlyHints({ link: '</a>; rel=preload' }); req.pipe(res); });
    const req = watch('req', http.request(url, { method: 'POST', headers: { Expect: '100-continue' } }), CLIENT);
    await closed(req.on('continue', () => req.end('a')).on('response', (res) => watch('res', res, REQUEST)));
  },
  async 'the client goes away'({ server, url }) {
    const client = http.request(url, { method: 'POST' }).on('error', () => {});
    client.write('a');
    const [req, res] = await once(server, 'request');
    watch('res', res, RESPONSE);
    client.destroy();
    await closed(watch('req', req, 'end aborted error close'));
  },
  async 'the server goes away'({ server, url }) {
    server.once('request', (req) => req.socket.destroy());
    await closed(watch('req', http.get(url), CLIENT));
    const client = watch('req', http.get(url), CLIENT);
    const [, serving] = await once(server, 'request');
    serving.write('a');
    const [res] = await once(client, 'response');
    await closed(watch('res', res, REQUEST).on('data', () => serving.destroy()));
  },
  async 'a client gives up'({ server, url }) {
    const controller = new AbortController();
    server.once('request', () => controller.abort());
    await closed(watch('signal', http.get(url, { signal: controller.signal }), CLIENT));
    await closed(watch('at once', http.get(url, { agent: false }), CLIENT).destroy());
    const slow = watch('slow', http.get(url), 'timeout abort error close').setTimeout(5, () => slow.abort());
    await closed(slow);
    server.closeAllConnections();
  },
  async 'nobody listens'({ server, url }) {
    await new Promise((resolve) => server.close(resolve));
    await closed(watch('req', http.get(url), CLIENT));
  },
});
