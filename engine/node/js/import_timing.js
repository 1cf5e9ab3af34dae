// When the module of an import() runs, and when its promise settles, with each of Node's loaders.
'use strict';

const { isBuiltin } = require('./builtin_modules.js');

/**
 * @typedef {object} Import
 * @property {() => string} resolve gives a path or a built-in module's name, or '' if there is none
 * @property {() => SourceFile} find throws if there is none
 * @property {() => void} finish runs the module unless it has run, and settles the promise
 */

/**
 * A module's key is its path, or that after "commonjs:", or its name after "node:".
 * @typedef {object} Loader
 * @property {(path: string) => void} noteMain
 * @property {(importer: string, key: string) => void} noteImport
 * @property {(request: Import) => void} start
 */

/** @type {(count: number, job: () => void) => void} */
function afterMicrotasks(count, job) {
  core.queueJob('microtask', count > 1 ? () => afterMicrotasks(count - 1, job) : job, 'import');
}

/** How long Node 20 holds up an import() that reads no file. */
const POOL_MICROTASKS = { missing: 3, again: 6, first: 14 };
/** @type {Set<string>} paths, and names of built-in modules */
const imported = new Set();

/** @type {Loader} Node 20 reads a new module on the thread pool. Anything else takes only microtasks. */
const ON_POOL = {
  noteMain: (path) => imported.add(path),
  noteImport: (_importer, key) => imported.add(key.replace(/^(node|commonjs):/, '')),
  start({ resolve, finish }) {
    const found = resolve();
    const path = found[0] === '/' ? found : '';
    if (imported.has(found.replace(/^node:/, ''))) afterMicrotasks(POOL_MICROTASKS.again, finish);
    else if (!path && !isBuiltin(found)) afterMicrotasks(POOL_MICROTASKS.missing, finish);
    else if (!path || /\.c[jt]s$/.test(path)) afterMicrotasks(POOL_MICROTASKS.first, finish);
    else core.nodeFile('readFile', path, 0, 0, () => afterMicrotasks(1, finish), 'import');
  },
};

/** The promises that an outcome passes through between Node 24's loader and the import(). */
const WAY_OUT = 3;
/** The engine's words for an import that a module does not export, which is found only after the walk. */
const BINDING_ERROR = /import not found|export not found|ambiguous|provide an export/;

/** @type {Map<string, Set<string>>} what each module's declarations import, in their order */
const importsOf = new Map();
/** @type {Map<string, (() => void)[]>} what waits for the walk that began at each module */
const walks = new Map();
/** @type {Set<string>} the modules that a walk has reached, and the main one */
const walked = new Set();
let mainPath = '';
/** The engine asks for the module of an import() too, which is no declaration. */
let isFinishing = false;

/**
 * The loader walks the graph with an async function, which returns a promise for its calls on the
 * imports of its module. This is how many microtasks that takes.
 * @type {(key: string, seen: Set<string>) => number}
 */
function lengthOfWalk(key, seen) {
  if (seen.has(key)) return 0;
  seen.add(key);
  return [...importsOf.get(key) ?? []].reduce((most, next) => Math.max(most, lengthOfWalk(next, seen)), 0) + 2;
}

/** @type {(key: string, then: () => void) => void} */
function afterWalk(key, then) {
  if (walked.size === 0 && mainPath) lengthOfWalk(mainPath, walked);
  if (walked.has(key)) return afterMicrotasks(1, then);
  if (walks.has(key)) return void walks.get(key)?.push(then);
  const waiting = [then];
  const seen = new Set();
  walks.set(key, waiting);
  return afterMicrotasks(lengthOfWalk(key, seen) + 1, () => {
    for (const each of seen) walked.add(each);
    walks.delete(key);
    for (const waiter of waiting) afterMicrotasks(1, waiter);
  });
}

/** @type {(find: Import['find'], finish: () => void) => void} */
function linkAndRun(find, finish) {
  /** @type {SourceFile} */
  let source = ['', '', ''];
  try {
    core.linkModule(...(source = find()));
  } catch (error) {
    // Finishing meets the same error.
    const isFoundLate = error instanceof SyntaxError && BINDING_ERROR.test(error.message);
    afterMicrotasks(WAY_OUT + (isFoundLate ? lengthOfWalk(source[0], new Set()) + 3 : 0), finish);
    return;
  }
  const settle = () => afterMicrotasks(WAY_OUT, finish);
  afterWalk(source[0], () => core.runModule(...source).then(settle, settle));
}

/** @type {Loader} Node 24 reads files at once, so every import() takes only microtasks. */
const IN_MICROTASKS = {
  noteMain: (path) => (mainPath = path),
  noteImport(importer, key) {
    if (!isFinishing) importsOf.set(importer, (importsOf.get(importer) ?? new Set()).add(key));
  },
  start({ find, finish }) {
    afterMicrotasks(1, () => linkAndRun(find, () => {
      isFinishing = true;
      finish();
      isFinishing = false;
    }));
  },
};

module.exports = { IN_MICROTASKS, ON_POOL };
