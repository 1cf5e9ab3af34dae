// A member that a built-in module lacks is truly absent, so that a script can test for it. Reading
// one is noted, so that the error that may follow can name it.
'use strict';

/** Those that Node has in both versions, or in 24. */
const GLOBALS = `Blob File FormData BroadcastChannel WebSocket navigator Navigator ReadableStream WritableStream TransformStream
  CompressionStream DecompressionStream TextDecoderStream TextEncoderStream ByteLengthQueuingStrategy CountQueuingStrategy
  Crypto CryptoKey SubtleCrypto URLPattern CloseEvent`;
/** Globals that a watcher would break or slow down. */
const UNWATCHED = ['Buffer', 'performance', 'crypto', 'URL', 'AbortSignal', 'Atomics'];
/** The members that hold members in turn. */
const NAMESPACES = ['promises', 'types', 'constants'];
/** A script that reads more is searching, and only its first reads are kept. */
const MOST_READS = 1000;

/** Each stream's constructor uses these of `Stream` and `EventEmitter`, and a proxy would make it several times as slow. */
const OF_EVERY_FUNCTION = Object.fromEntries(['call', 'apply', Symbol.hasInstance].map((name) =>
  [name, /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(Function.prototype, name))]));

/** @typedef {{owner: object, title: string, name: string, file: number, line: number}} Read */
/** @type {Map<string, Read>} */
const reads = new Map();
/** @type {Map<object, string>} */
const titles = new Map();

/** @type {ProxyHandler<object>} */
const WATCHER = {
  get(target, name, owner) {
    const title = titles.get(owner);
    if (title && typeof name === 'string' && !(name in target) && reads.size < MOST_READS) {
      const [file, line] = core.originOf(new Error());
      reads.set(`${title}.${name} ${file}:${line}`, { owner, title, name, file, line });
    }
    return Reflect.get(target, name, owner);
  },
};

/** @type {<T>(owner: T, title: string) => T} One that is frozen stays unwatched. */
function watchMissing(/** @type {any} */ owner, title) {
  if (!Object.isExtensible(owner) || titles.has(owner)) return owner;
  titles.set(owner, title);
  const watcher = new Proxy(Object.create(Object.getPrototypeOf(owner)), WATCHER);
  Reflect.setPrototypeOf(owner, typeof owner === 'function' ? Object.create(watcher, OF_EVERY_FUNCTION) : watcher);
  for (const name of NAMESPACES) {
    const { get, value } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
    if (get) Reflect.defineProperty(owner, name, { get: () => watchMissing(get.call(owner), `${title}.${name}`) });
    else watchMissing(value, `${title}.${name}`);
  }
  return owner;
}

/** @type {(owner: object, title: string, name: string) => string} */
function lack(owner, title, name) {
  const members = Object.keys(owner).filter((key) => key[0] !== '_').sort();
  return `${title}.${name} does not exist in loopscope, whose ${title} has: ${members.join(', ')}.`;
}

/**
 * A member that was taken out by destructuring is used on a later line, under its bare name.
 * @type {(read: Read, message: string, line: number) => boolean}
 */
function isCulprit(read, message, line) {
  /** @type {string[]} */
  const paths = message.match(/[\w$.]+/g) ?? [];
  if (paths.includes(read.name)) return true;
  return read.line === line && (paths.some((path) => path.split('.').includes(read.name)) || message.endsWith('Received undefined'));
}

const scanner = () => require('../../host/js/modules/commonjs_exports.js');

/** @type {(specifier: string, name: string) => string | undefined} */
function lackOfModule(specifier, name) {
  const { builtinModule, isBuiltin } = require('./builtin_modules.js');
  const owner = isBuiltin(specifier) && builtinModule(specifier);
  return owner && !Object.keys(owner).includes(name) ? lack(owner, specifier.replace(/^node:/, ''), name) : undefined;
}

/** @type {(message: string, file: number) => string | undefined} */
function missingImport(message, file) {
  const name = message.match(/[\w$]+/g)?.at(-1) ?? '';
  const importers = [...scanner().scanImports(core.textOfFile(file))].filter(([, names]) => names?.includes(name));
  return importers.map(([specifier]) => lackOfModule(specifier, name)).find(Boolean);
}

/** @type {(message: string, file: number) => string | undefined} Of a module's namespace or of one of the UNWATCHED. */
function missingMember(message, file) {
  const [, title, name] = /(?:^|, )([\w$]+)\.([\w$]+) is (?:not a \w+|undefined)$/.exec(message) ?? [];
  if (!title) return undefined;
  const specifier = file ? scanner().scanNamespaces(core.textOfFile(file)).get(title) : undefined;
  if (specifier) return lackOfModule(specifier, name);
  const owner = UNWATCHED.includes(title) && globalThis[title];
  return owner && !(name in owner) ? `${title}.${name} does not exist in loopscope.` : undefined;
}

/**
 * A sentence on what is missing, if an uncaught error complains of it.
 * @type {(error: unknown, origin: Origin) => string | undefined}
 */
function explainMissing(error, [file, line]) {
  if (error instanceof SyntaxError && file) return missingImport(error.message, file);
  if (error instanceof ReferenceError) {
    const name = GLOBALS.split(/\s+/).find((global) => error.message === `${global} is not defined`);
    return name && `Node has ${name}, but it does not exist in loopscope.`;
  }
  if (!(error instanceof TypeError)) return undefined;
  const read = [...reads.values()].reverse().find((each) => each.file === file && isCulprit(each, error.message, line));
  return read ? lack(read.owner, read.title, read.name) : missingMember(error.message, file);
}

module.exports = { explainMissing, watchMissing };
