// CommonJS: require, and telling a script from an ES module.
'use strict';

const { builtinModule, namesAFile } = require('./builtin_modules.js');
const { checkType, wrongValue } = require('./errors.js');

const PARAMETERS = 'exports, require, module, __filename, __dirname';
const OUTSIDE_THE_FOLDER = -13;
/** The engine's messages for `import`, `export`, `import.meta` and `await` outside a module. */
const MODULE_SYNTAX = /^(import|export|await)\b.* modules?$/;

/** @type {Record<string, Module>} */
const cache = Object.create(null);
/** @type {Map<string, Function | null>} */
const compiled = new Map();

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf('/')) || '/';

/**
 * A file that the page may not read counts too, so that loading it says why not.
 * @param {string} path
 */
function isFile(path) {
  const [errno, , , stats] = core.nodeFile('stat', path, 0, 0);
  return errno ? errno === OUTSIDE_THE_FOLDER : (stats[0] & 0o170000) === 0o100000;
}

/** @param {string} path */
function readJson(path) {
  const [, , text] = core.readSource(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(`${path}: ${error.message}`);
  }
}

/** @param {string} stem */
function findFile(stem) {
  const withEnding = (/** @type {string} */ path) => ['', '.js', '.json'].map((ending) => path + ending).find(isFile);
  const inFolder = (/** @type {string} */ name) => withEnding(require('./path.js').resolve(stem, name));
  const manifest = `${stem}/package.json`;
  return withEnding(stem) ?? (isFile(manifest) && inFolder(`${readJson(manifest).main}`) || inFolder('index'));
}

/**
 * The "type" of the nearest package.json that the page may read.
 * @param {string} folder
 * @returns {unknown}
 */
function packageType(folder) {
  const [errno, , , bytes] = core.nodeFile('readFile', `${folder}/package.json`, 0, 0);
  if (!errno) return JSON.parse(core.decodeUtf8(bytes)).type;
  return errno === OUTSIDE_THE_FOLDER || folder === '/' ? undefined : packageType(folderOf(folder));
}

/**
 * @param {string} path
 * @returns {Function | null} null for an ES module
 */
function compile(path) {
  if (path.endsWith('.mjs')) return null;
  const type = path.endsWith('.cjs') ? 'commonjs' : packageType(folderOf(path));
  if (type === 'module') return null;
  const [, , text] = core.readSource(path);
  try {
    return core.compileFunction(PARAMETERS, text, path, 1, '(script)');
  } catch (error) {
    if (type !== undefined) throw error;
    // As in Node, module syntax settles it, so a later mistake is reported as the module's.
    if (MODULE_SYNTAX.test(error.message) || core.parsesAsModule(text)) return null;
    throw error;
  }
}

/** @param {string} path */
function isModule(path) {
  if (path.endsWith('.json')) return false;
  if (!compiled.has(path)) compiled.set(path, compile(path));
  return compiled.get(path) === null;
}

class Module {
  /** @type {any} */
  exports = {};
  loaded = false;
  /** @type {Module[]} */
  children = [];
  #parent;

  /**
   * @param {string} filename
   * @param {Module | null} parent
   */
  constructor(filename, parent) {
    this.#parent = parent;
    parent?.children.push(this);
    this.id = filename === core.nodeMainPath() ? '.' : filename;
    this.path = folderOf(filename);
    this.filename = filename;
  }

  get parent() {
    return this.#parent;
  }

  /** @param {string} id */
  require(id) {
    return createRequire(this.filename)(id);
  }
}

/** @param {Module} module */
function evaluate(module) {
  const { filename, path, exports } = module;
  if (filename.endsWith('.json')) {
    module.exports = readJson(filename);
  } else if (isModule(filename)) {
    module.exports = require('./esm.js').requireModule(filename);
  } else {
    compiled.get(filename)?.call(exports, exports, createRequire(filename), module, filename, path);
  }
}

/**
 * Runs a file unless it has run, and returns its exports.
 * @param {string} filename
 * @param {Module | null} [parent]
 */
function load(filename, parent = null) {
  if (cache[filename]) return cache[filename].exports;
  const module = (cache[filename] = new Module(filename, parent));
  try {
    evaluate(module);
    module.loaded = true;
  } finally {
    if (!module.loaded) delete cache[filename];
  }
  return module.exports;
}

/** @param {any} from the path or URL of the file that requires */
function createRequire(from) {
  const parent = `${from}`.startsWith('file:') ? require('./file_url.js').fileURLToPath(from) : from;

  /** @param {string} id */
  function resolve(id) {
    checkType(id, 'string', 'id');
    if (id === '') throw wrongValue('id', 'must be a non-empty string', id);
    if (!namesAFile(id)) return (builtinModule(id, 'MODULE_NOT_FOUND'), id);
    const found = findFile(require('./path.js').resolve(folderOf(parent), id));
    if (found) return found;
    const error = new Error(`Cannot find module '${id}'\nRequire stack:\n- ${parent}`);
    throw Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack: [parent] });
  }

  function requireFromFile(/** @type {string} */ id) {
    const found = resolve(id);
    return namesAFile(found) ? load(found, cache[parent]) : builtinModule(found, 'MODULE_NOT_FOUND');
  }
  Object.defineProperty(requireFromFile, 'name', { value: 'require' });
  return Object.assign(requireFromFile, { resolve, cache, main: cache[core.nodeMainPath()] });
}

module.exports = { createRequire, folderOf, isFile, isModule, load };
