// Random programs for the Node host.
//
// Whether a 1 ms timer is due at the next timers phase is up to the clock, so here every callback
// of a phase starts by blocking for longer, and so does whoever sets a timer. When a read finishes
// is up to the thread pool, so a read only ever opens a scene, with nothing else pending.
import { MODULE_RULES, staticImports } from './node_modules.mjs';
import { STREAM_HELPERS, STREAM_RULES, serverScene } from './node_streams.mjs';
import { js, sealed } from './program.mjs';
import { DELAYS_MS, LANGUAGE_HELPERS, LANGUAGE_RULES, Writer, awaiting, once } from './writer.mjs';

const phases = (scope) => scope.phases;
const slot = (w) => w.between(0, 2);
const turn = (w, word, scope) => js`slowly(() => ${w.callback(word, scope)})`;

function listen(w, scope) {
  const method = w.pick('on', 'on', 'once', 'prependListener');
  return js`emitter.${method}('ping', () => ${w.callback('listener', { ...scope, repeats: true })});`;
}

function interval(w, scope) {
  const body = w.callback('interval', { ...scope, repeats: true });
  return js`twice(slowly(() => ${body}));`;
}

const RULES = [
  ...LANGUAGE_RULES,
  [12, (w, s) => js`process.nextTick(() => ${w.callback('tick', s)});`],
  [6, (w) => awaiting(w, js`new Promise(process.nextTick)`), (s) => s.async],
  [12, (w, s) => js`kept.immediate${slot(w)} = setImmediate(${turn(w, 'immediate', s)});`, phases],
  [10, (w, s) => js`kept.timer${slot(w)} = setTimeout(${turn(w, 'timer', s)}${w.pick('', ', 0', ', 1')});\nbusy(2);`, phases],
  [2, interval, (s) => s.phases && !s.repeats],
  [3, (w, s) => js`viaChannel(${turn(w, 'port', s)});`, phases],
  [6, (w) => awaiting(w, js`timers.setImmediate().then(() => busy(2))`), (s) => s.async && s.phases],
  [4, (w) => awaiting(w, js`[timers.setTimeout(1), busy(2)][0].then(() => busy(2))`), (s) => s.async && s.phases],
  [2, (w) => js`clearImmediate(kept.immediate${slot(w)});`, phases],
  [2, (w) => js`clearTimeout(kept.timer${slot(w)});`],
  [3, listen, once],
  [3, () => js`emitter.emit('ping');`, once],
  [1, (w, s) => js`events.once(emitter, 'ping').then(() => ${w.callback('heard', s)});`],
];

const FREE = { tasks: true, phases: true };
const IN_ONE_TURN = { tasks: true };

function delayedTimers(w) {
  const timer = () => sealed(js`kept.timer${slot(w)} = setTimeout(() => ${
    w.callback('delayed', IN_ONE_TURN)}, ${w.pick(...DELAYS_MS)});`);
  return [...w.some(3, 6, timer), ...w.statements(IN_ONE_TURN, 0, 3)];
}

/** Where in the loop a scene begins. */
const OPENINGS = [
  (body) => js`setTimeout(slowly(() => ${body}));`,
  (body) => js`setImmediate(() => ${body});`,
  (body) => js`fs.readFile(process.argv[1], () => ${body});`,
  (body) => js`fs.promises.readFile(process.argv[1]).then(() => ${body});`,
  (body) => js`fs.createReadStream(process.argv[1]).resume().on('close', () => ${body});`,
  (body) => js`crypto.randomBytes(8, () => ${body});`,
];

function scene(w, { module, version }) {
  if (version === 24 && w.oneIn(6)) return serverScene(w, FREE);
  if (w.oneIn(8)) return delayedTimers(w);
  if (w.oneIn(2)) return [sealed(w.pick(...OPENINGS)(w.statements(FREE, 4, 9)))];
  return w.statements({ ...FREE, async: module }, 4, 9);
}

function helpers(module) {
  const load = (name, id) =>
    (module ? `import ${name} from 'node:${id}';` : `const ${name} = require('node:${id}');`);
  return {
    crypto: load('crypto', 'crypto'),
    events: load('events', 'events'),
    fs: load('fs', 'fs'),
    http: load('http', 'http'),
    net: load('net', 'net'),
    stream: load('stream', 'stream'),
    timers: load('timers', 'timers/promises'),
    ...LANGUAGE_HELPERS,
    ...STREAM_HELPERS,
    emitter: 'const emitter = new events.EventEmitter().setMaxListeners(0);',
    slowly: 'const slowly = (callback) => () => {\n  busy(2);\n  callback();\n};',
    twice: 'function twice(callback, left = 2) {\n  const interval = setInterval(() => {\n' +
      '    if (--left === 0) clearInterval(interval);\n    callback();\n  }, 1);\n  busy(2);\n}',
    viaChannel: 'function viaChannel(callback) {\n  const { port1, port2 } = new MessageChannel();\n' +
      '  port1.onmessage = () => {\n    port1.close();\n    callback();\n  };\n  port2.postMessage(0);\n}',
  };
}

const REPORTERS = [
  js`process.on('uncaughtException', (error) => console.log('uncaught', error.message));`,
  js`process.on('unhandledRejection', (error) => console.log('unhandled', error.message));`,
  js`process.on('rejectionHandled', () => console.log('handled'));`,
];

/** Modules and servers are for Node 24 alone: in 20 an import() races, and loopscope's servers follow 24. */
export function nodeProgram(seed, version = 24) {
  const w = new Writer(`node ${seed}`, [...RULES, ...(version === 24 ? MODULE_RULES : []), ...STREAM_RULES]);
  const module = w.oneIn(4);
  const body = w.oneIn(8) ? [] : [...REPORTERS]; // Without them, the first error ends the program.
  if (w.oneIn(4)) body.push(js`process.on('exit', (code) => ${[w.log('exit', 'code')]});`);
  const first = scene(w, { module, version });
  if (w.oneIn(4)) body.push(sealed(js`process.once('beforeExit', () => ${[w.log('beforeExit'), ...scene(w, { version })]});`));
  if (module && version === 24) body.unshift(...staticImports(w));
  return { body: [...body, ...first], helpers: helpers(module), extension: module ? '.mjs' : '.cjs' };
}
