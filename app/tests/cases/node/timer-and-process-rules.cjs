const show = require('./_show.cjs');
const promises = require('timers/promises');
const util = require('util');
let seen;
async function watch(run) {
  seen = [];
  await run();
  await promises.setTimeout(5);
  await promises.setImmediate();
  return seen;
}
const note = (...values) => void seen.push(...values);
process.removeAllListeners('warning').on('warning', (w) => note(w.name, w.message, w.code, w.detail));
show(
  () => [setTimeout, setInterval, setImmediate, clearTimeout, process.nextTick].map((f) => f.name),
  () => watch(() => { setTimeout(note, 1, 'timeout')[Symbol.dispose](); setImmediate(note, 'immediate')[Symbol.dispose](); }),
  () => watch(() => { const i = setImmediate(note, 'ran'); clearTimeout(i); clearImmediate(null); note(i._argv); }),
  () => watch(() => { const i = setImmediate(note); clearImmediate(i); note(i._onImmediate, i._destroyed, i.ref().hasRef()); }),
  () => watch(() => { const t = setTimeout(() => note(t._destroyed), 1); }),
  () => watch(() => { const t = setTimeout(note, 1, 'ran'); clearTimeout(`${t}`); t.refresh(); }),
  () => watch(() => new Promise((resolve) => { const t = setTimeout(note, 1, 'ran'), id = +t; setTimeout(() => resolve(clearTimeout(id), t.refresh()), 1); })),
  () => (process.exitCode = 2 ** 60),
  () => setTimeout(note, 1n), () => setInterval('code'),
  () => promises.setTimeout('1'), () => promises.setTimeout(1, 0, []), () => promises.setImmediate(0, { ref: 1 }), () => promises.setImmediate(0, { signal: null }),
  () => promises.setInterval(1, 0, null).next(), () => new promises.scheduler.constructor(), () => promises.scheduler.yield.call({}), () => promises.scheduler.wait(1, { signal: AbortSignal.abort() }),
  () => watch(async () => {
    const c = new AbortController();
    c.signal.onabort = (e) => e.stopImmediatePropagation();
    const next = promises.setInterval(1000, 0, { signal: c.signal }).next();
    c.abort('why');
    await next.catch((e) => note(e.name, e.cause));
  }),

  () => process.cpuUsage(1), () => process.cpuUsage({}), () => process.cpuUsage({ user: 1, system: -1 }),
  () => util.deprecate(note, 'm', 1), () => util.promisify(Object.assign(() => {}, { [util.promisify.custom]: 1 })),
  () => [util.promisify, util.callbackify].map((wrap) => wrap(Object.defineProperty(function f(a) {}, 'hidden', { value: 1 }))).map((f) => [f.name, f.length, f.hidden]),
  () => watch(() => { for (const text of ['first', 'second']) util.deprecate(() => {}, text, 'CODE')(); note(new (class Child extends util.deprecate(class {}, 'old') {})()); }),
  () => util.inherits(function () {}, {}),
  () => util.promisify(util.promisify(setTimeout)) === promises.setTimeout,
  () => process.emitWarning(1), () => process.emitWarning('w', []), () => process.emitWarning('w', null), () => process.emitWarning('w', 'T', 1), () => process.emitWarning('w', { type: 1 }),
  () => watch(() => { process.emitWarning('a', ''); process.emitWarning('b', note, 'ignored'); process.emitWarning('c', { type: null, code: 'C', detail: 1 }); }),
  () => watch(() => { process.noDeprecation = true; process.emitWarning('w', 'DeprecationWarning'); process.noDeprecation = false; }),
  () => watch(() => { process.once('uncaughtException', (e) => note('thrown', e.name)).throwDeprecation = true; process.emitWarning('w', 'DeprecationWarning'); process.throwDeprecation = false; }),
  () => process.setUncaughtExceptionCaptureCallback(1),
  () => { process.setUncaughtExceptionCaptureCallback(note); try { process.setUncaughtExceptionCaptureCallback(note); } finally { process.setUncaughtExceptionCaptureCallback(null); } },
  () => [process._exiting, process instanceof require('events'), process.constructor.name],
  () => watch(async () => {
    process.on('uncaughtException', (e, type) => note(type, e.message.replace(/.*reason/, '')));
    for (const reason of [Symbol('s'), null, 1n, new Proxy({}, { get() { throw 1; } }), Object.create(null), new Map(), { toString: () => 'own' },
      Object.create(RangeError.prototype), Object.assign(() => {}, { stack: '' }), new Proxy({}, { getPrototypeOf() { throw 1; } })]) Promise.reject(reason);
    await promises.setImmediate();
    process.removeAllListeners('uncaughtException');
  }),
  () => watch(async () => {
    const first = Promise.reject(1), second = Promise.reject(2);
    process.on('rejectionHandled', (p) => note('handled', p === first));
    process.on('unhandledRejection', (reason) => { note(reason); first.catch(() => {}); second.catch(() => {}); });
  }),
);
