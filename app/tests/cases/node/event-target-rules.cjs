const show = require('./_show.cjs');
const { addAbortListener, getEventListeners, setMaxListeners } = require('events');
const { inspect } = require('util');
let seen;
async function watch(run, target = new EventTarget()) {
  seen = [];
  run(target, (event = new Event('x', { cancelable: true })) => target.dispatchEvent(event));
  await new Promise(setImmediate);
  return seen;
}
const note = (...values) => void seen.push(...values);
const target = new EventTarget();
process.removeAllListeners('warning').on('warning', (w) => note(w.name, w.message));
process.on('uncaughtException', (e) => note(`uncaught ${e.code ?? e}`));
show(
  () => new Event(), () => new CustomEvent(), () => new Event('x', 'once'), () => new Event('x', []), () => new Event(Symbol()), () => new Event('x').initEvent(),
  () => Event.prototype.type, () => Event.prototype.preventDefault(), () => CustomEvent.prototype.detail, () => Object.keys(new Event('x')),
  () => target.addEventListener('x'), () => target.removeEventListener('x'), () => target.dispatchEvent(), () => target.dispatchEvent({ type: 'x' }),
  () => target.addEventListener('x', 1), () => target.removeEventListener('x', 'f'), () => target.addEventListener('x', note, 1), () => target.addEventListener('x', note, { signal: null }),
  () => target.addEventListener.call(undefined, 'x', note), () => target, () => new AbortController(),
  () => watch((t) => t.addEventListener('x', null, { get passive() { note('read'); } })),
  () => watch((t, fire) => { t.addEventListener('x', (e) => fire(e)); fire(); }),
  () => watch((t, fire) => { t.addEventListener('x', (e) => e.preventDefault(), { passive: true }); note(fire()); }),
  () => watch((t, fire) => { t.addEventListener('x', () => note(1)); t.addEventListener('x', () => note(2), true); const e = new Event('x'); e.stopPropagation(); fire(e); }),
  () => watch((t, fire) => { t.addEventListener('x', () => t.addEventListener('x', () => note('added'))); t.addEventListener('x', () => note(2)); fire(); }),
  () => watch((t, fire) => { t.addEventListener('x', () => t.addEventListener('x', () => note('added'))); fire(); }),
  () => watch((t, fire) => { t.addEventListener('x', { handleEvent() { throw 'object'; } }); t.addEventListener('x', () => { throw 'function'; }); t.addEventListener('x', {}); fire(); }),
  () => watch((t, fire) => { t.addEventListener('x', async () => { throw 'async'; }); note(fire()); }),
  () => watch((t) => { t.addEventListener('x', note, { capture: true }); t.removeEventListener('x', note); note(getEventListeners(t, 'x')); t.removeEventListener('x', note, { capture: true }); note(getEventListeners(t, 'x')); }),
  () => watch((t) => { setMaxListeners(1, t); for (let i = 0; i < 3; i++) t.addEventListener('x', () => {}); }),
  () => watch((t) => { for (let i = 0; i < 11; i++) t.addEventListener('abort', () => {}); }, new AbortController().signal),
  () => watch((t, fire) => { t.onabort = () => note(0); t.addEventListener('abort', () => note(2)); t.onabort = null; t.onabort = () => (note(1), false); note(fire(new Event('abort', { cancelable: true }))); }, new AbortController().signal),
  () => watch((t, fire) => { const c = new AbortController(); c.signal.onabort = (e) => e.stopImmediatePropagation(); t.addEventListener('x', () => note('heard'), { signal: c.signal }); c.abort(); fire(); }),
  () => watch((t, fire) => { t.addEventListener('x', () => { t.removeEventListener('x', note); t.addEventListener('x', () => note('added')); }); t.addEventListener('x', note); fire(); }),
  () => watch((t, fire) => { t.addEventListener('x', Object.assign(() => note('called'), { call: null })); fire(); }),
  () => watch((t, fire) => { addAbortListener(t, () => note('heard')); const e = new Event('abort'); e.stopImmediatePropagation(); fire(e); }, new AbortController().signal),
  () => watch((t, fire) => { t.onabort = 1; note(t.onabort, fire(new Event('abort'))); }, new AbortController().signal),
  () => target.addEventListener(Symbol('x'), note), () => inspect(new Event('x'), { depth: -1 }), () => inspect(new AbortController(), { depth: 1 }),

  () => new AbortSignal(), () => AbortSignal.prototype.aborted, () => AbortSignal.timeout(), () => AbortSignal.timeout(1.5), () => AbortSignal.timeout(-1),
  () => AbortSignal.any(), () => AbortSignal.any(new Set()), () => AbortSignal.any([1]),
  () => watch(() => { const c = new AbortController(), any = AbortSignal.any([c.signal]); c.signal.onabort = () => note(any.aborted); any.onabort = () => note(any.reason); c.abort('why'); }),
  () => { const e = new DOMException('m', { name: 'AbortError', cause: 1 }); return [e.name, e.code, e.cause, Object.keys(e), DOMException.ABORT_ERR]; },
);
