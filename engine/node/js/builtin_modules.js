// The modules that a script can ask for by name.
'use strict';

const { coded } = require('./errors.js');
const { watchMissing } = require('./missing.js');

/** @type {any} */
const global = globalThis;

/** @type {Record<string, () => any>} */
const MAKERS = {
  assert: () => require('./assert.js'),
  'assert/strict': () => require('./assert.js').strict,
  async_hooks: () => require('./async_hooks.js'),
  buffer: () => ({ Buffer: require('./buffer.js').Buffer, atob: global.atob, btoa: global.btoa }),
  console: () => global.console,
  crypto: () => require('./crypto.js'),
  diagnostics_channel: () => require('./diagnostics_channel.js'),
  dns: () => require('./dns.js'),
  'dns/promises': () => require('./dns.js').promises,
  events: () => require('./events.js'),
  fs: () => require('./fs.js'),
  'fs/promises': () => require('./fs_promises.js'),
  http: () => require('./http.js').http,
  https: () => require('./http.js').https,
  module: () => ({ builtinModules: [...NAMES], createRequire: require('./commonjs.js').createRequire, isBuiltin }),
  net: () => require('./net/index.js'),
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
  querystring: () => require('./querystring.js'),
  readline: () => require('./readline.js'),
  'readline/promises': () => require('./readline.js').promises,
  stream: () => require('./stream/index.js'),
  'stream/consumers': () => require('./stream/consumers.js'),
  'stream/promises': () => require('./stream/index.js').promises,
  string_decoder: () => require('./string_decoder.js'),
  timers: () => require('./timers.js'),
  'timers/promises': () => require('./timers_promises.js'),
  tty: () => ({ isatty: () => false }),
  url: () => ({ ...require('../../host/js/url.js'), ...require('./file_url.js'), ...require('./legacy_url.js') }),
  util: () => require('./util.js'),
  'util/types': () => require('./util.js').types,
  worker_threads: () => require('./worker/index.js'),
  zlib: () => require('./zlib.js'),
};
const NAMES = Object.keys(MAKERS);
const made = new Map();

/** @param {string} specifier */
const isBuiltin = (specifier) => Object.hasOwn(MAKERS, specifier.replace(/^node:/, ''));

const ADVICE = `A script can load files, packages in node_modules, and these modules: ${NAMES.join(', ')}.`;

core.builtinModules = () => ({ has: (name) => name.startsWith('node:') || isBuiltin(name), advice: ADVICE });

/**
 * The exports of a built-in module. Throws if there is none of that name.
 * @param {string} specifier with or without "node:"
 */
function builtinModule(specifier) {
  const name = specifier.replace(/^node:/, '');
  if (!isBuiltin(name)) throw coded(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `Cannot find module '${specifier}'. ${ADVICE}`);
  if (!made.has(name)) made.set(name, watchMissing(MAKERS[name](), name));
  return made.get(name);
}

module.exports = { builtinModule, isBuiltin };
