// Small generated modules, through which an import reaches what is no ES module, and require one that is.
'use strict';

const { coded } = require('./manifests.js');

/** Keeps a generated module out of stacks and steps. */
const HIDDEN = 'self-hosted';

/** @type {Map<string, Function>} what each generated module finds in import.meta.link */
const links = new Map();

/** @type {(exports: any, name: string) => unknown} As in Node, a getter that throws gives undefined. */
function ownValue(exports, name) {
  try {
    return Object.hasOwn(exports, name) ? exports[name] : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string[]} names
 * @param {() => unknown} getExports called when the module runs
 * @param {(exports: any, name: string) => unknown} valueOf
 * @returns {SourceFile}
 */
function facade(key, names, getExports, valueOf = (exports, name) => (name === 'default' || name === 'module.exports' ? exports : ownValue(exports, name))) {
  const named = [...new Set(['default', ...names])].filter((name) => !/\p{Cs}/u.test(name));
  links.set(key, () => {
    const all = getExports();
    return named.map((name) => valueOf(all, name));
  });
  const lines = named.map((name, i) => `const _${i} = values[${i}]; export { _${i} as ${JSON.stringify(name)} };`);
  return [key, HIDDEN, `const values = import.meta.link(); ${lines.join(' ')}`];
}

/**
 * Those of a CommonJS file, and of the files that it passes on.
 * @type {(path: string, seen?: Set<string>) => string[]}
 */
function exportedNames(path, seen = new Set()) {
  if (seen.has(path) || path.endsWith('.json')) return [];
  seen.add(path);
  const { names, reexports } = require('./commonjs_exports.js').scanExports(core.readSource(path)[2]);
  return names.concat(reexports.flatMap((/** @type {string} */ id) => {
    try {
      return exportedNames(require('./resolve.js').resolve(id, path, 'require'), seen);
    } catch {
      return []; // It is built in, or running the file will say what is wrong.
    }
  }));
}

/** @param {string} path */
function requireModule(path) {
  const key = `/require:${path}`;
  let namespace;
  links.set(key, (/** @type {object} */ found) => (namespace = found));
  const url = JSON.stringify(`file://${path.split('/').map(encodeURIComponent).join('/')}`);
  const promise = core.runModule(key, HIDDEN, `import * as all from ${url}; import.meta.link(all);`);
  const [state, error] = core.promiseState(promise) ?? [];
  promise.catch(() => {});
  if (state === 'rejected') throw error;
  if (namespace) return namespace;
  const message = 'require() cannot be used on an ESM graph with top-level await. Use import() instead.';
  throw coded(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
}

module.exports = { exportedNames, facade, links, requireModule };
