// CommonJS: require, and telling a script from an ES module.
'use strict';

const { declaredFormat, folderOf } = require('./manifests.js');

const PARAMETERS = 'exports, require, module, __filename, __dirname';
/** The engine's messages for `import`, `export`, `import.meta` and `await` outside a module. */
const MODULE_SYNTAX = /^(import|export|await)\b.* modules?$/;

/** @type {Record<string, Module>} */
const cache = Object.create(null);
/** @type {Map<string, {body: Function, standIns: unknown[]} | null>} */
const compiled = new Map();

/** Each host fills this in. */
const platform = {
  mainPath: '',
  /** @type {(name: string) => unknown} */
  builtin: () => ({}),
  /** @type {(id: unknown) => void} */
  checkId() {},
  /** @type {(text: string) => Record<string, unknown>} What a file finds under names that its host lacks. */
  standIns: () => ({}),
};

/** @param {string} path */
function readJson(path) {
  const [, , text] = core.readSource(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(`${path}: ${error.message}`);
  }
}

/**
 * Gives null for an ES module.
 * @param {string} path
 */
function compile(path) {
  const type = declaredFormat(path);
  if (type === 'module') return null;
  const [, , text] = core.readSource(path);
  try {
    const standIns = platform.standIns(text);
    const body = core.compileFunction([PARAMETERS, ...Object.keys(standIns)].join(', '), text, path, 1, '(script)');
    return { body, standIns: Object.values(standIns) };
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
    this.id = filename === platform.mainPath ? '.' : filename;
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
    module.exports = require('./facades.js').requireModule(filename);
  } else {
    const { body, standIns } = /** @type {any} */ (compiled.get(filename));
    body.call(exports, exports, createRequire(filename), module, filename, path, ...standIns);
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

/** @param {string} parent the path of the file that requires */
function createRequire(parent) {
  /** @param {string} id */
  function resolve(id) {
    platform.checkId(id);
    return core.builtinModules?.().has(id) ? id : require('./resolve.js').resolve(id, parent, 'require');
  }

  function requireFromFile(/** @type {string} */ id) {
    const found = resolve(id);
    return found[0] === '/' ? load(found, cache[parent]) : platform.builtin(found);
  }
  Object.defineProperty(requireFromFile, 'name', { value: 'require' });
  return Object.assign(requireFromFile, { resolve, cache, main: cache[platform.mainPath] });
}

module.exports = { createRequire, isModule, load, platform };
