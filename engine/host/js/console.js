// The console: https://console.spec.whatwg.org/, with values printed as Node prints them.
'use strict';

/**
 * Most lines hold only strings and numbers, which need none of the formatter.
 * @param {unknown[]} args
 * @returns {string}
 */
function line(args) {
  let text = '';
  for (let i = 0; i < args.length; i++) {
    const value = args[i];
    const plain =
      typeof value === 'string'
        ? i > 0 || args.length === 1 || !value.includes('%')
        : typeof value === 'boolean' || (typeof value === 'number' && !Object.is(value, -0));
    if (!plain) return require('./format.js').format(...args);
    text += i > 0 ? ` ${value}` : value;
  }
  return text;
}

/** @param {number} ms */
function duration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60000) return `${(ms / 1000).toFixed(3)}s`;
  const minutes = Math.floor(ms / 60000);
  const seconds = ((ms % 60000) / 1000).toFixed(3).padStart(6, '0');
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  const minute = String(minutes % 60).padStart(2, '0');
  return `${Math.floor(minutes / 60)}:${minute}:${seconds} (h:mm:ss.mmm)`;
}

/**
 * @param {object} host
 * @param {boolean} host.infoToStderr whether info, timings, counts and tables stay off stdout
 * @param {(message: string) => void} [host.misuse] told of an unknown timer or counter
 * @param {Core['print']} [host.write]
 */
function makeConsole({ infoToStderr, misuse, write = core.print }) {
  /** @type {Map<string, number>} */
  const timers = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  let indent = '';
  const complain = misuse ?? ((message) => print('warn', message));

  /**
   * @param {ConsoleLevel} level
   * @param {string} text
   */
  function print(level, text) {
    const toStderr = level === 'info' ? infoToStderr : level !== 'log';
    write(level, toStderr, indent ? indent + text.replaceAll('\n', `\n${indent}`) : text);
  }

  /**
   * @param {string} method
   * @param {string} label
   * @param {unknown[]} args
   */
  function printTimer(method, label, args) {
    const start = timers.get(label);
    if (start === undefined) complain(`No such label '${label}' for console.${method}()`);
    else print('info', line(['%s: %s', label, duration(core.now() - start), ...args]));
  }

  /** @param {unknown[]} args */
  function group(...args) {
    if (args.length > 0) print('info', line(args));
    indent += '  ';
  }

  /** @param {ConsoleLevel} level */
  const printer =
    (level) =>
    (/** @type {unknown[]} */ ...args) =>
      print(level, line(args));

  const console = {
    log: printer('log'),
    warn: printer('warn'),
    error: printer('error'),
    info: printer('info'),
    debug: printer('info'),
    dirxml: printer('info'),
    dir(/** @type {unknown} */ value, /** @type {object} */ options) {
      print('info', require('./inspect.js').inspect(value, { customInspect: false, ...options }));
    },
    table(/** @type {unknown} */ data, /** @type {string[]} */ columns) {
      const tabular = typeof data === 'object' && data !== null;
      print('info', tabular ? require('./table.js').table(data, columns) : line([data]));
    },
    trace(/** @type {unknown[]} */ ...args) {
      const error = new Error(line(args));
      error.name = 'Trace';
      print('error', String(error.stack).trimEnd());
    },
    assert(/** @type {unknown} */ condition, /** @type {unknown[]} */ ...args) {
      if (condition) return;
      const message = args.length > 0 ? `Assertion failed: ${String(args[0])}` : 'Assertion failed';
      print('error', line([message, ...args.slice(1)]));
    },
    time(label = 'default') {
      if (timers.has(`${label}`)) complain(`Label '${label}' already exists for console.time()`);
      else timers.set(`${label}`, core.now());
    },
    timeLog(label = 'default', /** @type {unknown[]} */ ...args) {
      printTimer('timeLog', `${label}`, args);
    },
    timeEnd(label = 'default') {
      printTimer('timeEnd', `${label}`, []);
      timers.delete(`${label}`);
    },
    count(label = 'default') {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      print('info', `${label}: ${count}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) complain(`Count for '${label}' does not exist`);
    },
    group,
    groupCollapsed: group,
    groupEnd() {
      indent = indent.slice(2);
    },
    // What was printed is part of the trace, so clearing only closes the groups.
    clear() {
      indent = '';
    },
    // These speak to a debugger's profiler, and do nothing without one in a browser or in Node.
    timeStamp() {},
    profile() {},
    profileEnd() {},
  };
  for (const [name, method] of Object.entries(console)) {
    if (method.name === '') Object.defineProperty(method, 'name', { value: name });
  }
  return Object.defineProperty(console, Symbol.toStringTag, {
    value: 'console',
    configurable: true,
  });
}

module.exports = { console: makeConsole({ infoToStderr: true }), makeConsole };
