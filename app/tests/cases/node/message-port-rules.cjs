const show = require('./_show.cjs');
const { inspect } = require('util');
const { receiveMessageOnPort } = require('worker_threads');
const port = () => new MessageChannel().port1;
const detached = () => { const buffer = new ArrayBuffer(1); structuredClone(0, { transfer: [buffer] }); return buffer; };
let seen;
async function watch(run) {
  seen = [];
  const { port1, port2 } = new MessageChannel();
  run(port1, port2);
  for (let i = 0; i < 4; i++) await new Promise(setImmediate);
  port1.close();
  port2.close();
  return [...seen];
}
const note = (...values) => void seen.push(...values);
process.removeAllListeners('warning').on('warning', (w) => note(w.name, w.message));
show(
  () => new MessagePort(), () => MessagePort(), () => MessageChannel(), () => port().postMessage(), () => receiveMessageOnPort({}),
  () => port().postMessage(0, null), () => port().postMessage(0, {}), () => port().postMessage(0, 1), () => port().postMessage(0, 'ab'),
  () => port().postMessage(0, { transfer: null }), () => port().postMessage(0, { [Symbol.iterator]: () => ({}) }), () => port().postMessage(0, { transfer: { [Symbol.iterator]: () => ({ next: () => 1 }) } }),
  () => port().postMessage(0, [null]), () => port().postMessage(0, [{}]), () => port().postMessage(0, [new SharedArrayBuffer(1)]), () => port().postMessage(port()),
  () => { const p = port(); p.postMessage(0, [p]); }, () => { const p = port(); port().postMessage(0, [p, p]); },
  () => { const b = new ArrayBuffer(1); port().postMessage(0, [b, b]); }, () => { const p = port(); p.close(); port().postMessage(0, [p]); },
  () => port().postMessage(0, [detached()]), () => structuredClone(detached()), () => port().postMessage(function f() {}),
  () => { const b = new ArrayBuffer(1), p = port(); p.close(); p.postMessage(0, new Set([b])); return b.byteLength; },
  () => structuredClone(), () => structuredClone(0, 1), () => structuredClone(0, { transfer: 1 }), () => structuredClone(0, { transfer: null }), () => structuredClone(0, null),
  () => structuredClone(new URL('http://a/')), () => structuredClone(new AbortController()),
  () => { const a = new Int8Array(new SharedArrayBuffer(1)), b = structuredClone(a); b[0] = 1; return a[0]; },
  () => watch((a, b) => { a.on('close', () => note('closed')); a.postMessage(0, [b]); }),
  () => watch((a, b) => { b.on('message', note).addEventListener('message', (e) => note(e.data, e.target === b, e.ports, e.isTrusted)); a.postMessage(undefined); }),
  () => watch((a) => { a.on('x', note).addEventListener('x', (e) => note(e.constructor.name, e.detail)); note(a.emit('x', 1), a.emit('y'), a.listenerCount('x')); }),
  () => watch((a) => { a.on('x', note).once('x', note).addEventListener('y', note); note(a.listenerCount('x'), a.eventNames().slice(-2)); a.off('y', note).removeEventListener('x', note); note(a.listenerCount('x'), a.listenerCount('y')); }),
  () => watch((a) => { a.addEventListener('x', note); note(a.removeAllListeners('x').listenerCount('x'), a.getMaxListeners()); a.setMaxListeners(1); a.on('x', () => {}).on('x', () => {}); }),
  () => watch((a) => { note(a.hasRef()); a.onmessage = note; note(a.hasRef()); a.onmessage = null; note(a.hasRef(), /active: true,\s+refed: false/.test(inspect(a))); }),
  () => watch((a) => a.close((e) => note(e.type, a.hasRef()))),
  () => watch((a, b) => { a.postMessage(1); a.postMessage(2); b.on('message', note); note(receiveMessageOnPort(b)); }),
  () => watch((a, b) => { b.onmessage = null; a.postMessage(1); setImmediate(() => note(b.hasRef(), receiveMessageOnPort(b))); }),
  () => watch((a, b) => { b.on('message', (n) => note(n, b.removeAllListeners('message').hasRef())); a.postMessage(1); a.postMessage(2); setImmediate(() => note(receiveMessageOnPort(b))); }),
  () => watch((a, b) => { b.on('message', note); a.postMessage({ get n() { a.close(); return 1; } }); }),
  () => watch((a, b) => a.close((e) => { note(e.constructor.name, `${a}`, receiveMessageOnPort(b)); try { port().postMessage(0, [b]); } catch (error) { note(error.message); } })),
  () => watch((a, b) => { a.on('close', () => note('sender')); b.on('close', () => note('target')); a.postMessage(0, [b]); }),
  () => watch((a, b) => {
    const { port1: stays, port2: moves } = new MessageChannel();
    stays.postMessage('sent before the move');
    moves.on('close', () => note('old port closed'));
    b.once('message', (arrived) => arrived.once('message', note));
    a.postMessage(moves, [moves]);
  }),
  () => watch((a, b) => { const { port1, port2 } = new MessageChannel(); port1.on('close', () => note('never read')); a.postMessage(0, [port2]); b.close(); }),
  () => watch((a) => { const { port1, port2 } = new MessageChannel(); port1.on('close', () => note('never sent')); a.close(); a.postMessage(0, [port2]); }),
  () => watch((a, b) => { a.postMessage(1); structuredClone(b, { transfer: [b] }).once('message', note); }),
  () => port().emit(1), () => port().on('x', 1), () => Object.keys(MessagePort.prototype).sort().filter((name) => name !== 'drain'),
  () => { const e = new MessageEvent('m', { origin: 1, ports: new Set() }); return [e.data, e.origin, e.lastEventId, e.source, e.ports]; },
  () => new MessageEvent('m', { source: 1 }), () => new MessageEvent('m', { ports: [null] }), () => MessageEvent.prototype.data,
);
