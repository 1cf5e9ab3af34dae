// Rules for streams and servers.
//
// Their callbacks never throw, which could leave a server listening for ever. A server only ever
// opens a scene, with one client on the loopback address, where what is sent has arrived at once.
import { js, sealed } from './program.mjs';
import { awaiting, once } from './writer.mjs';

const quietly = (scope) => ({ ...scope, tasks: false });
const hear = (w, scope, event) => js`.on('${event}', () => ${w.callback(event, { ...quietly(scope), repeats: true })})`;
/** Listeners for some of these events. */
const listeners = (w, scope, ...events) =>
  events.filter(() => !w.oneIn(3)).reduce((chain, event) => js`${chain}${hear(w, scope, event)}`, js``);

/** One of the ways to call back. */
const later = (w, scope, call) => w.pick(
  call,
  `process.nextTick(() => ${call})`,
  `queueMicrotask(() => ${call})`,
  scope.phases ? `setImmediate(slowly(() => ${call}))` : call);

function source(w, scope) {
  const made = w.pick(
    () => js`stream.Readable.from(['a', 'b', 'c'])`,
    () => js`stream.Readable.from((async function* () { yield 'a'; yield 'b'; })())`,
    () => js`readable(${w.between(1, 3)}, (push) => { ${w.log('read')} ${later(w, scope, 'push()')}; })`)();
  return js`${made}${listeners(w, scope, 'end', 'close')}`;
}

function sink(w, scope) {
  const write = js`write(chunk, _, done) { ${w.log('write', 'String(chunk)')} ${later(w, scope, 'done()')}; }`;
  const final = w.oneIn(3) ? js`, final(done) { ${w.log('final')} ${later(w, scope, 'done()')}; }` : js``;
  return js`new stream.Writable({ highWaterMark: ${w.pick(1, 2, 100)}, ${write}${final} })${listeners(w, scope, 'drain', 'finish', 'close')}`;
}

function middle(w, scope) {
  if (w.oneIn(3)) return js`new stream.PassThrough()`;
  const transform = js`transform(chunk, _, done) { ${w.log('transform')} ${later(w, scope, 'done(null, chunk)')}; }`;
  return js`new stream.Transform({ highWaterMark: ${w.pick(1, 100)}, ${transform} })${listeners(w, scope, 'finish', 'end')}`;
}

const done = (w, scope, word) => js`(error) => ${w.callback(word, quietly(scope), 'error?.code')}`;

function writeByHand(w, scope) {
  const writes = w.some(1, 3, () => w.log('wrote', `out.write('x', () => console.log(${w.label('written')}))`));
  return sealed(js`((out) => ${[...(w.oneIn(3) ? [js`out.cork();`] : []), ...writes, js`out.end();`]})(${sink(w, scope)});`);
}

function readByHand(w, scope) {
  const body = [w.log('readable'), js`for (let chunk; (chunk = this.read()) !== null;) ${[w.log('chunk', 'String(chunk)')]}`];
  return sealed(js`${source(w, scope)}.on('readable', function () ${body.map(sealed)});`);
}

function iterate(w, scope) {
  const body = [w.log('chunk'), ...(w.oneIn(4) ? [js`break;`] : [])];
  return sealed(js`for await (const chunk of ${source(w, scope)}) ${body}\n${w.log('iterated')}`);
}

const inAsync = (scope) => scope.async && once(scope);

export const STREAM_RULES = [
  [2, (w, s) => js`${source(w, s)}${hear(w, s, 'data')};`, once],
  [1, readByHand, once],
  [2, writeByHand, once],
  [2, (w, s) => js`${source(w, s)}.pipe(${sink(w, s)});`, once],
  [2, (w, s) => js`stream.pipeline(${source(w, s)}, ${middle(w, s)}, ${sink(w, s)}, ${done(w, s, 'piped')});`, once],
  [1, (w, s) => js`stream.finished(${source(w, s)}.${w.pick('resume', 'destroy')}(), ${done(w, s, 'finished')});`, once],
  [1, (w, s) => js`${sink(w, s)}${hear(w, s, 'error')}.destroy(new Error('destroyed'));`, once],
  [4, iterate, inAsync],
  [3, (w, s) => awaiting(w, js`stream.promises.pipeline(${source(w, s)}, ${sink(w, s)})`), inAsync],
];

function netScene(w, scope) {
  const body = (word) => w.callback(word, quietly(scope));
  const serverSide = js`socket${listeners(w, scope, 'end', 'close')}.once('data', () => { socket.end('pong'); (() => ${body('asked')})(); })`;
  const client = js`net.connect(server.address().port, '127.0.0.1')${listeners(w, scope, 'connect', 'data', 'end', 'finish')}`;
  return js`const server = net.createServer((socket) => { ${serverSide}; (() => ${body('accepted')})(); });
server.listen(0, '127.0.0.1', () => {
  ${client}.on('close', () => server.close(() => ${body('stopped')})).resume().${w.pick('write', 'end')}('ping');
  (() => ${body('listening')})();
});`;
}

function httpScene(w, scope) {
  const body = (word) => w.callback(word, quietly(scope));
  const answer = later(w, scope, "response.end('pong')");
  return js`const server = http.createServer((request, response) => {
  request${listeners(w, scope, 'end', 'close')}.resume();
  response${listeners(w, scope, 'finish', 'close')};
  ${answer};
  (() => ${body('asked')})();
});
server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, agent: false, method: '${w.pick('GET', 'POST')}' };
  http.request(options, (response) => {
    response${listeners(w, scope, 'data', 'end')}.on('close', () => server.close(() => ${body('stopped')})).resume();
    (() => ${body('answered')})();
  })${listeners(w, scope, 'socket', 'finish', 'close')}.end();
});`;
}

export const serverScene = (w, scope) => [sealed(w.pick(netScene, httpScene)(w, scope))];

export const STREAM_HELPERS = {
  readable: 'const readable = (left, read) => new stream.Readable({\n  highWaterMark: 1,\n' +
    "  read() {\n    read(() => this.push(left-- > 0 ? 'x' : null));\n  },\n});",
};
