// Random programs for the browser host.
//
// Chromium's order is fixed among tasks that are ready at once, among timers, and among frames, but
// which of those three comes first is up to the clock. So each program is one scene, which either
// keeps to one of them or blocks until the clock has no say.
import { js, sealed } from './program.mjs';
import { DELAYS_MS, LANGUAGE_HELPERS, LANGUAGE_RULES, Writer, awaiting, once, tasks, value } from './writer.mjs';

/** The seventh nested timer waits 4 ms, and would race. */
const MAX_TIMERS = 6;

const priority = (w) => w.pick("'user-blocking'", "'user-visible'", "'background'");
const node = (w) => w.pick('inner', 'outer');
const slot = (w) => w.between(0, 2);
const signal = (w) => w.pick('controller.signal', 'aborter.signal',
  'AbortSignal.any([controller.signal, aborter.signal])',
  'TaskSignal.any([aborter.signal], { priority: controller.signal })');
const timerFits = (scope, w) => scope.tasks && !scope.repeats && w.timers < MAX_TIMERS;
const tasksOnce = (scope) => scope.tasks && !scope.repeats;
const dom = (scope) => !scope.worker && !scope.repeats;

function timer(w, scope) {
  w.timers++;
  const delay = w.pick('', ', 0', ', 0', ', -1', ', 0.9', ', NaN', ", '0'", ', 2 ** 32', ", 0, 'extra'");
  const callback = w.oneIn(10)
    ? js`"console.log(${w.label('source')})"`
    : js`(word) => ${w.callback('timer', scope, 'word')}`;
  return js`kept.timer${slot(w)} = setTimeout(${callback}${delay});`;
}

function interval(w, scope, delay = 0) {
  w.timers += 2;
  return js`kept.timer${slot(w)} = twice(() => ${w.callback('interval', { ...scope, repeats: true })}, ${delay});`;
}

function nextTimer(w) {
  w.timers++;
  return awaiting(w, js`new Promise((resolve) => setTimeout(resolve))`);
}

function postTask(w, scope) {
  const options = w.pick('', `, { priority: ${priority(w)} }`, ', { signal: controller.signal }',
    `, { priority: ${priority(w)}, signal: controller.signal }`, `, { signal: ${signal(w)} }`);
  const callback = w.oneIn(2) ? js`async () => ${w.asyncBody(scope)}` : js`() => ${w.callback('task', scope)}`;
  const then = w.oneIn(3) ? js`.finally(() => ${w.callback('settled', scope)})` : '';
  return js`scheduler.postTask(${callback}${options})${then};`;
}

function listen(w, scope) {
  const options = w.pick('', '', ', true', ', { once: true }', ', { signal: controller.signal }');
  const body = w.callback('listener', { ...scope, repeats: true }, 'event.eventPhase');
  if (w.oneIn(6)) body.unshift(js`event.${w.pick('stopPropagation', 'stopImmediatePropagation')}();`);
  return js`${node(w)}.addEventListener('click', (event) => ${body}${options});`;
}

function observe(w, scope) {
  const body = w.callback('observer', { ...scope, repeats: true }, 'records.map((r) => r.type).join()');
  if (w.oneIn(4)) body.unshift(js`observer.disconnect();`, mutate(w));
  const options = w.pick('attributes: true', 'childList: true', 'attributes: true, childList: true',
    "attributeFilter: ['class']", 'characterData: true, childList: true');
  return js`(kept.observer = new MutationObserver((records, observer) => ${body})).observe(${node(w)}, { ${options}, subtree: ${!w.oneIn(4)} });`;
}

const mutate = (w) => js`${node(w)}.${w.pick("setAttribute('title', 'x')", "append('x')",
  "classList.toggle('on')", "appendChild(document.createTextNode('x')).data = 'y'")};`;
const frame = (w, scope) => js`kept.frame${slot(w)} = requestAnimationFrame(() => ${w.callback('frame', scope)});`;

function idle(w, scope, options = '') {
  const callback = w.oneIn(2)
    ? js`async () => ${w.asyncBody(scope)}`
    : js`(deadline) => ${w.callback('idle', scope, 'deadline.didTimeout')}`;
  return js`kept.idle${slot(w)} = requestIdleCallback(${callback}${options});`;
}

/** One channel that lasts, whose messages may pile up before anything listens. */
const PORT_RULES = [
  [4, (w) => js`shared.port2.postMessage(structuredClone(${w.label('letter')}));`, tasksOnce],
  [2, (w, s) => js`shared.port1.onmessage = ({ data }) => ${w.callback('shared', { ...s, repeats: true }, 'data')};`, tasksOnce],
  [1, (w, s) => js`shared.port1.addEventListener('message', ({ data }) => ${
    w.callback('heard', { ...s, repeats: true }, 'data')});`, tasksOnce],
  [1, () => js`shared.port1.start();`, tasksOnce],
];

const NEWER_BUILT_INS = [
  [1, (w, s) => js`Promise.try(() => (${value(w, s)})).then(() => ${w.callback('tried', s)});`],
  [1, (w, s) => js`Array.fromAsync([${value(w, s)}, 1]).then(() => ${w.callback('gathered', s)});`],
];

const RULES = [
  ...LANGUAGE_RULES,
  ...NEWER_BUILT_INS,
  ...PORT_RULES,
  [10, timer, timerFits],
  [2, interval, (s, w) => timerFits(s, w) && w.timers + 2 <= MAX_TIMERS],
  [8, nextTimer, (s, w) => s.async && timerFits(s, w)],
  [2, (w) => js`${w.pick('clearTimeout', 'clearInterval')}(kept.timer${slot(w)});`, tasks],
  [4, (w, s) => js`viaChannel(() => ${w.callback('port', s)});`, tasks],
  [4, (w, s) => js`viaWindow(() => ${w.callback('message', s)});`, (s) => s.tasks && !s.worker],
  [10, postTask, tasks],
  [2, (w, s) => js`scheduler.yield().then(() => ${w.callback('yielded', s)});`, tasks],
  [14, (w) => awaiting(w, js`scheduler.yield()`), (s) => s.async && s.tasks],
  [2, (w) => js`controller.setPriority(${priority(w)});`, tasksOnce],
  [2, (w) => js`${w.pick('controller', 'aborter')}.abort(new Error(${w.label('aborted')}));`, tasksOnce],
  [1, (w, s) => js`(kept.signal = AbortSignal.timeout(0)).onabort = () => ${w.callback('timed out', s)};`, tasks],
  [2, (w, s) => js`${signal(w)}.addEventListener('${w.pick('abort', 'prioritychange')}', () => ${
    w.callback('signal', { ...s, repeats: true })});`, once],
  [3, listen, dom],
  [3, (w) => js`${node(w)}.${w.pick('click()', "dispatchEvent(new Event('click'))")};`, dom],
  [3, observe, dom],
  [4, mutate, dom],
  [1, (w) => w.log('taken', 'kept.observer?.takeRecords().length'), dom],
  [3, (w) => js`cancelIdleCallback(kept.idle${slot(w)});`, (s) => s.idle],
  [16, frame, (s) => s.frames],
  [3, (w) => js`cancelAnimationFrame(kept.frame${slot(w)});`, (s) => s.frames],
];

function delayed(w, scope) {
  const delay = w.pick(...DELAYS_MS);
  // A short interval's second tick would race with whatever has leeway.
  if (w.oneIn(6) && !scope.tasks) return sealed(interval(w, scope, Math.max(...DELAYS_MS)));
  if (w.oneIn(6)) return sealed(js`(kept.signal = AbortSignal.timeout(${delay})).onabort = () => ${w.callback('timed out', scope)};`);
  if (w.oneIn(3) && scope.tasks) {
    const options = `{ delay: ${delay}, priority: ${priority(w)} }`;
    return sealed(js`scheduler.postTask(() => ${w.callback('delayed task', scope)}, ${options});`);
  }
  return sealed(js`kept.timer${slot(w)} = setTimeout(() => ${w.callback('delayed', scope)}, ${delay});`);
}

const READY = { tasks: true };

/** Events whose moment is not fixed, so that a scene can only begin with one. */
const OPENINGS = [
  (callback) => js`addEventListener('load', ${callback});`,
  (callback) => js`fetch(document.currentScript.src).then((response) => response.text()).then(${callback});`,
  (callback) => js`import('./_module.mjs').then(${callback});`,
  (callback) => js`(kept.worker = new Worker('_echo.js')).onmessage = ${callback};\nkept.worker.postMessage(0);`,
  (callback) => js`new PerformanceObserver(${callback}).observe({ type: 'mark' });\nperformance.mark('start');`,
];

/** Files that programs load. */
export const COMPANIONS = {
  '_module.mjs': 'export default 1;\n',
  '_echo.js': 'onmessage = ({ data }) => postMessage(data);\n',
};

/** The last of a chain of timers sets more, which may be clamped, and blocks until all are due. */
function nestedTimers(w) {
  w.timers = MAX_TIMERS;
  const last = w.some(2, 4, () => (w.oneIn(2) ? sealed(timer(w, READY)) : w.choose(RULES, READY)));
  const set = w.pick('setTimeout(step)', 'setTimeout(() => queueMicrotask(step))', 'setTimeout(() => viaChannel(step))');
  return sealed(js`let depth = ${w.between(4, 7)};\nconst finish = awaited(() => {});\n(function step() {\n  if (depth--) return ${set};\n  finish();\n  ${last}\n  busy(6);\n})();`);
}

/** The file is its own worker, which hands the page its lines and then says that it is done. */
function inWorker(w) {
  const body = [...REPORTERS, ...w.statements({ ...READY, worker: true }, 4, 9)];
  return sealed(js`if (globalThis.document) {
  const finish = awaited(() => {});
  (kept.worker = new Worker(document.currentScript.src)).onmessage = ({ data }) => (data ? console.log(data) : finish());
  kept.worker.onerror = () => false;
} else setTimeout(() => {
  console.log = (...words) => postMessage(words.map(String).join(' '));
  ${body}
  (async () => {
    for (let i = 0; i < 50; i++) await scheduler.postTask(() => {}, { priority: 'background' });
    postMessage('');
  })();
});`);
}

/** `settle` says what the driver must wait for after load, besides ready tasks. */
const SCENES = [
  [8, (w) => ({ body: w.statements(READY, 4, 9) })],
  [2, (w) => ({
    module: true,
    body: w.statements({ ...READY, async: true }, 4, 9),
  })],
  [4, (w) => ({ body: [sealed(w.pick(...OPENINGS)(js`awaited(() => ${w.statements(READY, 4, 9)})`))] })],
  [1, (w) => ({ settle: { ms: 10 }, body: [nestedTimers(w)] })],
  [2, (w) => {
    w.timers++;
    return { alone: true, body: [inWorker(w)] };
  }],
  [1, (w) => ({
    settle: { ms: 3 * Math.max(...DELAYS_MS) },
    body: [...w.some(3, 6, () => delayed(w, {})), ...w.statements({}, 0, 3)],
  })],
  [2, (w) => {
    w.timers++;
    const body = [...w.some(2, 4, () => delayed(w, READY)), ...w.statements(READY, 2, 5)];
    return { body: [sealed(js`${body}\nbusy(${Math.max(...DELAYS_MS) + 2});`)] };
  }],
  [2, (w) => ({
    settle: { frames: 6 },
    body: [frame(w, { frames: true }), ...w.statements({ frames: true }, 3, 7)],
  })],
  [2, (w) => ({
    settle: { frames: 1 },
    body: w.some(2, 4, () => sealed(frame(w, READY))),
  })],
  [1, (w) => ({
    settle: { idle: true },
    body: [sealed(idle(w, READY)), ...w.statements(READY, 1, 4)],
  })],
  [1, (w) => ({
    settle: { idle: true },
    body: [...w.some(2, 4, () => sealed(idle(w, { idle: true }))), ...w.statements({ idle: true }, 0, 3)],
  })],
  [1, (w) => ({
    settle: { idle: true },
    body: [sealed(js`${[sealed(idle(w, READY, ', { timeout: 1 }')), ...w.statements(READY, 1, 4)]}\nbusy(3);`)],
  })],
  [2, (w) => ({
    clicks: ['button@20'],
    settle: { frames: 1 },
    body: [sealed(js`inner.textContent = 'Click';\n${[...w.some(2, 4, () => listen(w, READY)), observe(w, READY)]}`)],
  })],
];

const HELPERS = {
  ...LANGUAGE_HELPERS,
  controller: 'const controller = new TaskController();',
  aborter: 'const aborter = new AbortController();',
  shared: 'const shared = new MessageChannel();',
  twice: 'function twice(callback, delay, left = 2) {\n  const id = setInterval(() => {\n' +
    '    if (--left === 0) clearInterval(id);\n    callback();\n  }, delay);\n  return id;\n}',
  awaited: 'function awaited(callback) {\n  let finish;\n' +
    '  globalThis.finished = new Promise((resolve) => (finish = resolve));\n' +
    '  return () => {\n    finish();\n    callback();\n  };\n}',
  outer: "const outer = document.body.appendChild(document.createElement('div'));",
  inner: "const inner = outer.appendChild(document.createElement('button'));",
  viaChannel: 'function viaChannel(callback) {\n  const { port1, port2 } = new MessageChannel();\n' +
    '  (kept.ports ??= []).push(port1, port2);\n  port1.onmessage = callback;\n  port2.postMessage(0);\n}',
  viaWindow: "const letters = [];\naddEventListener('message', () => letters.shift()());\n" +
    "function viaWindow(callback) {\n  letters.push(callback);\n  postMessage(0, '*');\n}",
};

const REPORTERS = [
  js`addEventListener('error', (event) => console.log('error', event.error.message));`,
  js`addEventListener('unhandledrejection', (event) => console.log('unhandled', event.reason.message));`,
  js`addEventListener('rejectionhandled', (event) => console.log('handled', event.reason.message));`,
];

export function browserProgram(seed) {
  const w = Object.assign(new Writer(`browser ${seed}`, RULES), { timers: 0 });
  const { body, alone, module, settle = {}, clicks = [] } = w.choose(SCENES, {});
  return { body: alone ? body : [...REPORTERS, ...body], helpers: HELPERS, extension: module ? '.mjs' : '.js', settle, clicks };
}

/** Runs in Chromium, and resolves once a program can have nothing left to do. */
export async function settleInPage({ ms = 0, frames = 0, idle = false }) {
  const { scheduler, requestAnimationFrame, requestIdleCallback } = globalThis;
  await globalThis.finished;
  if (ms) await new Promise((resolve) => setTimeout(resolve, ms));
  for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
  if (idle) await new Promise(requestIdleCallback);
  // Each of these waits for all that is ready, and no program has a longer chain of its own.
  for (let i = 0; i < 50; i++) await scheduler.postTask(() => {}, { priority: 'background' });
}
