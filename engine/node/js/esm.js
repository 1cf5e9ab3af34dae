// ES modules. A built-in or CommonJS module is imported through a small generated one.
'use strict';

const { builtinModule, isBuiltin, namesAFile } = require('./builtin_modules.js');
const { createRequire, folderOf, isFile, isModule, load } = require('./commonjs.js');
const { coded } = require('./errors.js');

/** Keeps a generated module out of stacks and steps. */
const HIDDEN = 'self-hosted';
/** How long Node's loader holds up an import() that reads no file. */
const LOADER_MICROTASKS = { missing: 3, again: 6, first: 14 };

/** @type {Map<string, Function>} what each generated module finds in import.meta.link */
const links = new Map();
/** @type {Set<string>} paths, and names of built-in modules */
const imported = new Set();

/**
 * @param {string} key
 * @param {string[]} names
 * @param {() => unknown} getExports
 * @returns {[string, string, string]}
 */
function facade(key, names, getExports) {
  const named = [...new Set(names)].filter((name) => name !== 'default' && !/\p{Cs}/u.test(name));
  links.set(key, () => {
    const all = getExports();
    return [all, ...named.map((name) => ownValue(all, name))];
  });
  const lines = ['default', ...named].map((name, i) => `const _${i} = values[${i}]; export { _${i} as ${JSON.stringify(name)} };`);
  return [key, HIDDEN, `const values = import.meta.link(); ${lines.join(' ')}`];
}

/** @type {(exports: any, name: string) => unknown} As in Node, a getter that throws gives undefined. */
function ownValue(exports, name) {
  try {
    return Object.hasOwn(exports, name) ? exports[name] : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Those of a CommonJS file, and of the files that it passes on.
 * @type {(path: string, seen?: Set<string>) => string[]}
 */
function exportedNames(path, seen = new Set()) {
  if (seen.has(path) || path.endsWith('.json')) return [];
  seen.add(path);
  const { names, reexports } = require('./commonjs_exports.js').scanExports(core.readSource(path)[2]);
  return names.concat(reexports.filter(namesAFile).flatMap((/** @type {string} */ id) => {
    try {
      return exportedNames(createRequire(path).resolve(id), seen);
    } catch {
      return []; // Running the file will say what is wrong.
    }
  }));
}

/** @type {(importer: string | undefined, specifier: string) => string} */
const pathOf = (importer, specifier) => core.resolveUrl(importer || core.nodeMainPath(), specifier);

/** @type {Hooks['loadModule']} */
function loadModule(importer, specifier) {
  if (!namesAFile(specifier)) {
    const exports = builtinModule(specifier, 'ERR_MODULE_NOT_FOUND');
    const name = specifier.replace(/^node:/, '');
    imported.add(name);
    return facade(`node:${name}`, Object.keys(exports), () => exports);
  }
  const path = pathOf(importer, specifier);
  if (path !== core.nodeMainPath() && !isFile(path)) {
    if (core.nodeFile('stat', path, 0, 0)[0] === 0) {
      const message = `Directory import '${path}' is not supported resolving ES modules imported from ${importer}`;
      throw coded(Error, 'ERR_UNSUPPORTED_DIR_IMPORT', message);
    }
    const message = `Cannot find module '${path}' imported from ${importer}`;
    throw coded(Error, 'ERR_MODULE_NOT_FOUND', message);
  }
  if (path.endsWith('.json')) {
    const message = `${path} is JSON, which loopscope cannot import. Use createRequire or readFile.`;
    throw coded(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', message);
  }
  imported.add(path);
  return isModule(path) ? core.readSource(path) : facade(`commonjs:${path}`, exportedNames(path), () => load(path));
}

/** @type {Hooks['fillImportMeta']} */
function fillImportMeta(meta, path) {
  const urlOf = (/** @type {string} */ file) => require('./file_url.js').pathToFileURL(file).href;
  if (links.has(path)) {
    Object.assign(meta, { link: links.get(path) });
    return;
  }
  const resolve = (/** @type {string} */ specifier) =>
    namesAFile(specifier) ? urlOf(pathOf(path, specifier)) : specifier.replace(/^(node:)?/, 'node:');
  Object.assign(meta, { dirname: folderOf(path), filename: path, resolve, url: urlOf(path) });
}

/** @type {(count: number, job: () => void) => void} */
function afterMicrotasks(count, job) {
  core.queueJob('microtask', count > 1 ? () => afterMicrotasks(count - 1, job) : job, 'import');
}

/**
 * Node reads a new module on the thread pool. Anything else takes only microtasks.
 * @type {Hooks['startImport']}
 */
function startImport(finish, importer, specifier, request, promise) {
  const run = () => finish(importer, request, promise);
  const path = namesAFile(specifier) ? pathOf(importer, specifier) : '';
  const key = path || specifier.replace(/^node:/, '');
  if (imported.has(key)) afterMicrotasks(LOADER_MICROTASKS.again, run);
  else if (!(path ? isFile(path) : isBuiltin(specifier))) afterMicrotasks(LOADER_MICROTASKS.missing, run);
  else if (!path || path.endsWith('.cjs')) afterMicrotasks(LOADER_MICROTASKS.first, run);
  else core.nodeFile('readFile', path, 0, 0, () => afterMicrotasks(1, run), 'import');
}

/** @param {string} path */
function requireModule(path) {
  const key = `/require:${path}`;
  let namespace;
  links.set(key, (/** @type {object} */ found) => (namespace = found));
  const url = JSON.stringify(require('./file_url.js').pathToFileURL(path).href);
  const text = `import * as all from ${url}; import.meta.link(all);`;
  const promise = core.nodeRunModule(key, HIDDEN, text);
  const [state, error] = core.promiseState(promise) ?? [];
  promise.catch(() => {});
  if (state === 'rejected') throw error;
  if (namespace) return namespace;
  const message = 'require() cannot be used on an ESM graph with top-level await. Use import() instead.';
  throw coded(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
}

/** @param {string} path */
function runModule(path) {
  imported.add(path);
  return core.nodeRunModule(...core.readSource(path));
}

module.exports = { fillImportMeta, loadModule, requireModule, runModule, startImport };
