// The process object.
'use strict';

const { checkInteger, checkObject, checkType, coded, outOfRange, unavailable, wrongType, wrongValue } = require('./errors.js');
const EventEmitter = require('./events.js');
const { watchMissing } = require('./missing.js');
const { stderr, stdout } = require('./output.js');
const traits = require('./version.js');

/** There is one process, and a fixed number keeps two runs alike. */
const PID = 1;

/** What the rest of the host knows of the process, and a script does not. */
const life = {
  isExiting: false,
  /** Node 20 has used its pool to load a module before the module runs. */
  hasUsedPool: false,
  /** @type {number | null} */
  loopStart: null,
  fileRequests: 0,
  /** @type {Function | null} takes the place of the uncaughtException listeners */
  captureCallback: null,
  /** @type {{begin(): string, fail(error: unknown, origin: Origin): void} | null} see worker/scope.js */
  worker: null,
};

/** @param {Function} callback */
function nextTick(callback) {
  if (typeof callback !== 'function') throw wrongType('callback', 'of type function', callback);
  if (life.isExiting) return;
  if (arguments.length === 1) core.nodeNextTick(callback);
  else core.nodeNextTick([callback, undefined, ...Array.prototype.slice.call(arguments, 1)]);
}

/** @param {number[]} [since] */
function hrtime(since = [0, 0]) {
  if (!Array.isArray(since)) throw wrongType('time', 'an instance of Array', since);
  if (since.length !== 2) throw outOfRange('time', '2', since.length);
  const nanos = Math.round(core.now() * 1e6) - since[0] * 1e9 - since[1];
  const seconds = Math.floor(nanos / 1e9);
  return [seconds, nanos - seconds * 1e9];
}
hrtime.bigint = () => BigInt(Math.round(core.now() * 1e6));

/** @type {(type: any, code: unknown) => Record<string, any>} A function among them only shortens Node's stack. */
function warningOptions(type, code) {
  if (typeof type === 'function') return {};
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) return { ...type, type: type.type || undefined };
  return { type, code: typeof code === 'function' ? undefined : code };
}

/**
 * @param {any} warning
 * @param {any} [type] or an object with type, code and detail
 * @param {unknown} [code]
 */
function emitWarning(warning, type, code) {
  const named = warningOptions(type, code);
  for (const key of ['type', 'code']) if (named[key] !== undefined) checkType(named[key], 'string', key);
  let error = warning;
  if (typeof warning === 'string') {
    error = new Error(warning);
    error.name = named.type || 'Warning';
    for (const key of ['code', 'detail']) if (typeof named[key] === 'string') error[key] = named[key];
  } else if (!(warning instanceof Error)) {
    throw wrongType('warning', 'of type string or an instance of Error', warning);
  }
  const isDeprecation = error.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const isThrown = isDeprecation && process.throwDeprecation;
  nextTick(function emitWarningEvent() {
    if (isThrown) throw error;
    process.emit('warning', error);
  });
}

/** @param {any} warning */
function printWarning(warning) {
  if (!(warning instanceof Error)) return;
  const { name, message, code, detail } = /** @type {any} */ (warning);
  const heading = `(node:${PID}) ${code ? `[${code}] ` : ''}${name}: ${message}`;
  core.print('error', true, typeof detail === 'string' ? `${heading}\n${detail}` : heading);
}

/** @param {number} code */
function announceExit(code) {
  life.isExiting = true;
  process.emit('exit', code);
}

/** @param {unknown} [code] */
function exit(code) {
  if (arguments.length > 0) process.exitCode = code;
  if (!life.isExiting) announceExit(status());
  leave();
}

/** @param {number} [usual] what it is unless the script has chosen one */
const status = (usual = 0) => Number(exitCode ?? usual) | 0;
/** @param {number} [usual] */
const leave = (usual) => core.nodeExit(status(usual) & 0xff);

/** @type {unknown} */
let exitCode;

/** @param {any} code */
function setExitCode(code) {
  if (code !== undefined && code !== null) {
    checkInteger(typeof code === 'string' && code !== '' && !Number.isNaN(+code) ? +code : code, 'code');
  }
  exitCode = code;
}

/** What keeps the loop alive. */
function getActiveResourcesInfo() {
  const [Timeout, Immediate] = core.nodeRefCounts();
  const names = (/** @type {Record<string, number>} */ counts) =>
    Object.entries(counts).flatMap(([name, count]) => new Array(count).fill(name));
  return [...names({ FSReqCallback: life.fileRequests }), ...(core.openSockets?.() ?? []), ...names({ Timeout, Immediate })];
}

function memoryUsage() {
  const heap = core.heapBytes();
  return { rss: memoryUsage.rss(), heapTotal: heap, heapUsed: heap, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => core.nodeResidentMemory();

/** @param {any} [since] */
function cpuUsage(since) {
  if (since) checkObject(since, 'prevValue');
  for (const key of since ? ['user', 'system'] : []) {
    checkType(since[key], 'number', `prevValue.${key}`);
    if (!(since[key] >= 0 && since[key] <= Number.MAX_SAFE_INTEGER)) throw wrongValue(`prevValue.${key}`, 'is invalid', since[key], RangeError);
  }
  return { user: Math.round(core.nodeCpuTime() * 1000) - (since?.user ?? 0), system: 0 };
}

/** @param {any} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  if (callback !== null && typeof callback !== 'function') throw wrongType('fn', 'of type function or null', callback);
  if (callback && life.captureCallback) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  life.captureCallback = callback;
}

// It starts empty: the user's environment is no more the page's than the user's files are.
const env = new Proxy(/** @type {Record<string | symbol, string>} */ ({}), {
  set(values, name, value) {
    values[name] = `${value}`;
    if (name === 'UV_THREADPOOL_SIZE' && !life.hasUsedPool) core.nodeSizePool(values[name]);
    return true;
  },
});

/** @type {any} */
const process = Object.assign(new (class process extends EventEmitter {})(), {
  title: 'node',
  version: `v${traits.release}`,
  versions: { node: traits.release },
  release: { name: 'node' },
  platform: 'linux',
  pid: PID,
  ppid: 0,
  execPath: 'node',
  argv: ['node', core.nodeMainPath()],
  execArgv: [],
  env,
  stdout,
  stderr,
  nextTick,
  emitWarning,
  exit,
  hrtime,
  cwd: () => core.nodeFolder(),
  uptime: () => core.now() / 1000,
  memoryUsage,
  cpuUsage,
  getActiveResourcesInfo,
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => life.captureCallback !== null,
});
for (const name of ['abort', 'chdir', 'kill']) {
  process[name] = () => {
    throw unavailable(`process.${name}`);
  };
}
Object.defineProperties(process, {
  _exiting: { get: () => life.isExiting, enumerable: true },
  exitCode: { get: () => exitCode, set: setExitCode, enumerable: true },
  stdin: {
    get() {
      throw unavailable('process.stdin');
    },
  },
  [Symbol.toStringTag]: { value: 'process' },
});
process.on('warning', printWarning);
watchMissing(process, 'process');

module.exports = { announceExit, leave, life, process, status };
