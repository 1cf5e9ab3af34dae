// The modules that a script can ask for by name.
'use strict';

const { coded, unavailable } = require('./errors.js');

/** @type {any} */
const global = globalThis;

/** @type {Record<string, () => any>} */
const MAKERS = {
  assert: () => require('./assert.js'),
  'assert/strict': () => require('./assert.js').strict,
  buffer: () => ({ Buffer: require('./buffer.js').Buffer, atob: global.atob, btoa: global.btoa }),
  console: () => global.console,
  crypto: () => require('./crypto.js'),
  events: () => require('./events.js'),
  fs: () => require('./fs.js'),
  'fs/promises': () => require('./fs_promises.js'),
  module: () => ({ builtinModules: [...NAMES], createRequire: require('./commonjs.js').createRequire, isBuiltin }),
  os: () => ({
    EOL: '\n',
    availableParallelism: () => core.processorCount(),
    cpus: () => Array.from({ length: core.processorCount() }, () => ({})),
    platform: () => 'linux',
  }),
  path: () => require('./path.js'),
  'path/posix': () => require('./path.js'),
  perf_hooks: () => ({
    ...require('./perf_hooks.js'),
    PerformanceEntry: global.PerformanceEntry,
    PerformanceMark: global.PerformanceMark,
    PerformanceMeasure: global.PerformanceMeasure,
    PerformanceObserver: global.PerformanceObserver,
    PerformanceObserverEntryList: global.PerformanceObserverEntryList,
  }),
  process: () => require('./process.js').process,
  timers: () => require('./timers.js'),
  'timers/promises': () => require('./timers_promises.js'),
  url: () => ({ ...require('../../host/js/url.js'), ...require('./file_url.js') }),
  util: () => require('./util.js'),
  'util/types': () => require('./util.js').types,
  worker_threads: () => ({
    MessageChannel: require('./channel.js').MessageChannel,
    MessagePort: require('./channel.js').MessagePort,
    receiveMessageOnPort: require('./channel.js').receiveMessageOnPort,
    isMainThread: true,
    parentPort: null,
    Worker: function Worker() {
      throw unavailable("Node's Worker");
    },
  }),
};
const NAMES = Object.keys(MAKERS);
const made = new Map();

/** @param {string} specifier */
const isBuiltin = (specifier) => Object.hasOwn(MAKERS, specifier.replace(/^node:/, ''));

/**
 * The exports of a built-in module. Throws if there is none of that name.
 * @param {string} specifier with or without "node:"
 * @param {string} code of the error
 */
function builtinModule(specifier, code) {
  const name = specifier.replace(/^node:/, '');
  if (!isBuiltin(name)) {
    const message =
      `Cannot find module '${specifier}'. A script can load files in its own folder, by a path ` +
      `that starts with ./, and these modules: ${NAMES.join(', ')}.`;
    throw coded(Error, name === specifier ? code : 'ERR_UNKNOWN_BUILTIN_MODULE', message);
  }
  if (!made.has(name)) made.set(name, MAKERS[name]());
  return made.get(name);
}

/** @param {string} specifier */
const namesAFile = (specifier) => /^(\.\.?(\/|$)|\/|file:)/.test(specifier);

module.exports = { builtinModule, isBuiltin, namesAFile };
