// Random programs for the browser host.
//
// Chromium's order is fixed among tasks that are ready at once, among timers, and among frames, but
// which of those three comes first is up to the clock. So each program is one scene, which either
// keeps to one of them or blocks until the clock has no say.
import { js, sealed } from './program.mjs';
import { DELAYS_MS, LANGUAGE_HELPERS, LANGUAGE_RULES, Writer, awaiting, once, tasks } from './writer.mjs';

/** The seventh nested timer waits 4 ms, and would race. */
const MAX_TIMERS = 6;

const priority = (w) => w.pick("'user-blocking'", "'user-visible'", "'background'");
const node = (w) => w.pick('inner', 'outer');
const slot = (w) => w.between(0, 2);
const timerFits = (scope, w) => scope.tasks && !scope.repeats && w.timers < MAX_TIMERS;

function timer(w, scope) {
  w.timers++;
  const delay = w.pick('', ', 0', ', -1');
  return js`kept.timer${slot(w)} = setTimeout(() => ${w.callback('timer', scope)}${delay});`;
}

function nextTimer(w) {
  w.timers++;
  return awaiting(w, js`new Promise((resolve) => setTimeout(resolve))`);
}

function postTask(w, scope) {
  const options = w.pick('', `, { priority: ${priority(w)} }`, ', { signal: controller.signal }',
    `, { priority: ${priority(w)}, signal: controller.signal }`);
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
  const options = w.pick('attributes: true', 'childList: true', 'attributes: true, childList: true');
  return js`new MutationObserver((records, observer) => ${body}).observe(${node(w)}, { ${options}, subtree: true });`;
}

const mutate = (w) => js`${node(w)}.${w.pick("setAttribute('title', 'x')", "append('x')")};`;
const frame = (w, scope) => js`kept.frame${slot(w)} = requestAnimationFrame(() => ${w.callback('frame', scope)});`;

const RULES = [
  ...LANGUAGE_RULES,
  [10, timer, timerFits],
  [8, nextTimer, (s, w) => s.async && timerFits(s, w)],
  [2, (w) => js`clearTimeout(kept.timer${slot(w)});`, tasks],
  [4, (w, s) => js`viaChannel(() => ${w.callback('port', s)});`, tasks],
  [4, (w, s) => js`viaWindow(() => ${w.callback('message', s)});`, tasks],
  [10, postTask, tasks],
  [2, (w, s) => js`scheduler.yield().then(() => ${w.callback('yielded', s)});`, tasks],
  [14, (w) => awaiting(w, js`scheduler.yield()`), (s) => s.async && s.tasks],
  [2, (w) => js`controller.setPriority(${priority(w)});`, (s) => s.tasks && !s.repeats],
  [1, (w) => js`controller.abort(new Error(${w.label('aborted')}));`, (s) => s.tasks && !s.repeats],
  [1, (w, s) => js`controller.signal.addEventListener('${w.pick('abort', 'prioritychange')}', () => ${
    w.callback('signal', { ...s, repeats: true })});`, once],
  [3, listen, once],
  [3, (w) => js`${node(w)}.${w.pick('click()', "dispatchEvent(new Event('click'))")};`, once],
  [3, observe, once],
  [4, mutate, once],
  [16, frame, (s) => s.frames],
  [3, (w) => js`cancelAnimationFrame(kept.frame${slot(w)});`, (s) => s.frames],
];

function delayed(w, scope) {
  const delay = w.pick(...DELAYS_MS);
  if (w.oneIn(3) && scope.tasks) {
    const options = `{ delay: ${delay}, priority: ${priority(w)} }`;
    return sealed(js`scheduler.postTask(() => ${w.callback('delayed task', scope)}, ${options});`);
  }
  return sealed(js`kept.timer${slot(w)} = setTimeout(() => ${w.callback('delayed', scope)}, ${delay});`);
}

const READY = { tasks: true };

/** `settle` says what the driver must wait for after load, besides ready tasks. */
const SCENES = [
  [8, (w) => ({ body: w.statements(READY, 4, 9) })],
  [2, (w) => ({
    module: true,
    body: w.statements({ ...READY, async: true }, 4, 9),
  })],
  [2, (w) => ({
    body: [js`addEventListener('load', () => ${w.statements(READY, 4, 9)});`],
  })],
  [1, (w) => ({
    settle: { ms: Math.max(...DELAYS_MS) },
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
    body: [
      sealed(js`requestIdleCallback(${w.oneIn(2) ? js`async () => ${w.asyncBody(READY)}` : js`() => ${w.callback('idle', READY)}`});`),
      ...w.statements(READY, 1, 4),
    ],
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
  const { body, module, settle = {}, clicks = [] } = w.choose(SCENES, {});
  return { body: [...REPORTERS, ...body], helpers: HELPERS, extension: module ? '.mjs' : '.js', settle, clicks };
}

/** Runs in Chromium, and resolves once a program can have nothing left to do. */
export async function settleInPage({ ms = 0, frames = 0, idle = false }) {
  const { scheduler, requestAnimationFrame, requestIdleCallback } = globalThis;
  if (ms) await new Promise((resolve) => setTimeout(resolve, ms));
  for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
  if (idle) await new Promise(requestIdleCallback);
  // Each of these waits for all that is ready, and no program has a longer chain of its own.
  for (let i = 0; i < 50; i++) await scheduler.postTask(() => {}, { priority: 'background' });
}
