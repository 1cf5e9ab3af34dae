const show = require('./_show.cjs');
const EventEmitter = require('events');
const { once, on, getEventListeners, getMaxListeners, setMaxListeners, addAbortListener } = EventEmitter;
const turn = () => new Promise(setImmediate);
let seen;
async function watch(run, emitter = new EventEmitter()) {
  seen = [];
  await run(emitter);
  await turn();
  return seen;
}
const note = (...values) => void seen.push(...values);
function a() {}
function b() {}
process.removeAllListeners('warning').on('warning', (w) => note(w.name, w.message, w.type, w.count));
show(
  () => { EventEmitter.captureRejections = 1; }, () => new EventEmitter({ captureRejections: 1 }), () => new EventEmitter({ captureRejections: 0 }),
  () => [EventEmitter.prototype._events, EventEmitter.prototype._eventsCount, EventEmitter.usingDomains, typeof EventEmitter.init],
  () => [once.name, once.length, on.name, EventEmitter.prototype.removeAllListeners.length, EventEmitter.prototype.on.name],
  () => watch((e) => e.on('x', () => ({ get then() { throw 'getter'; } })).on('error', note).emit('x'), new EventEmitter({ captureRejections: true })),
  () => watch((e) => { e[EventEmitter.captureRejectionSymbol] = 1; e.on('x', () => Promise.reject('r')).on('error', note).emit('x'); }, new EventEmitter({ captureRejections: true })),
  () => new EventEmitter().emit('error', { [Symbol.for('nodejs.util.inspect.custom')]() { throw new Error(); } }),
  () => watch((e) => { e.setMaxListeners(1).on('x', a).on('x', b); note(e._events.x.warned); e.on('x', a); }),
  () => watch((e) => { e.on('removeListener', (name, f) => note(name, f.listener ? 'wrapped' : f.name)); e.once('x', a).emit('x'); e.once('y', a).on('y', b).emit('y'); }),
  () => watch((e) => { e.on('x', a).on('x', b).on('y', a).on('removeListener', (name, f) => note(name, f.name)).removeAllListeners(); note(e._eventsCount); }),
  () => watch((e) => { e.removeListener = note; e.on('x', a).on('y', a).removeAllListeners('x'); note(e.eventNames()); }),
  () => watch((e) => { e.on('x', a).removeAllListeners(undefined); note(e.eventNames(), e.listenerCount('x', null)); }),
  () => watch((e) => { e.on('newListener', () => e.removeAllListeners()).on('x', a); note(e.eventNames()); }),
  () => { function Shaped() { this._events = { x: undefined }; this._eventsCount = 0; EventEmitter.call(this); } Object.setPrototypeOf(Shaped.prototype, EventEmitter.prototype); return new Shaped().eventNames(); },
  () => EventEmitter.listenerCount({ _events: { x: [a, b] } }, 'x'),
  () => getEventListeners('x'), () => getMaxListeners({}), () => setMaxListeners(1, {}), () => setMaxListeners(-1), () => new EventEmitter().setMaxListeners('1'),
  () => { const t = new EventTarget(), before = getMaxListeners(t); setMaxListeners(3, t); return [before, getMaxListeners(t), Object.keys(t)]; },

  () => once({}, 'x'), () => once({}, 'x', { signal: 1 }), () => once(new EventEmitter(), 'x', { signal: AbortSignal.abort() }),
  () => watch((e) => { const p = once(e, 'x'); note(e.rawListeners('x')[0].listener !== undefined); e.emit('x', 1, 2); note(e.eventNames()); return p.then(note); }),
  () => watch((e) => { const p = once(e, 'error'); e.emit('error', 1); return p.then(note); }),
  () => Promise.race([once(new EventEmitter(), 'x', null), new Promise(setImmediate)]),
  () => on({}, 'x'), () => on(new EventEmitter(), 'x', { highWaterMark: 0 }), () => on(new EventEmitter(), 'x', { lowWatermark: '1' }),
  () => on(new EventEmitter(), 'x').throw(),
  () => Object.getPrototypeOf(on(new EventEmitter(), 'x')) === Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype),
  () => watch(async (e) => {
    const events = on(Object.assign(e, { pause: () => note('pause'), resume: () => note('resume') }), 'x', { highWaterMark: 2, lowWaterMark: 2 });
    for (const n of [1, 2, 3, 4]) { e.emit('x', n); note(n); }
    for (let i = 0; i < 4; i++) note((await events.next()).value);
  }),
  () => watch(async (t) => { const events = on(t, 'x', { close: ['end'] }); t.dispatchEvent(new Event('x')); t.dispatchEvent(new Event('end')); for await (const [e] of events) note(e.type); }, new EventTarget()),
  () => addAbortListener(), () => addAbortListener({}, a), () => addAbortListener(AbortSignal.abort(), 1),
  () => watch(() => { const c = new AbortController(); addAbortListener(c.signal, () => note('heard'))[Symbol.dispose](); c.abort(); }),
  () => watch(() => { addAbortListener(AbortSignal.abort(), (...args) => note(args)); note('first'); }),
);
