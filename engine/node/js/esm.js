// ES modules. A built-in or CommonJS module is imported through a small generated one.
'use strict';

const { exportedNames, facade, links } = require('../../host/js/modules/facades.js');
const { folderOf } = require('../../host/js/modules/manifests.js');
const { builtinModule, isBuiltin } = require('./builtin_modules.js');
const { isModule, load } = require('./commonjs.js');
const { coded } = require('./errors.js');
const { IN_MICROTASKS, ON_POOL } = require('./import_timing.js');
const traits = require('./version.js');

const loader = traits.loadsModulesOnPool ? ON_POOL : IN_MICROTASKS;

/** @type {Map<string, SourceFile>} */
const facades = new Map();

const resolver = () => require('../../host/js/modules/resolve.js');

/** @type {Hooks['loadModule']} */
function findModule(importer, specifier) {
  const from = importer || core.nodeMainPath();
  const path = isBuiltin(specifier) ? specifier : resolver().resolve(specifier, from, 'import');
  if (path[0] !== '/') {
    const exports = builtinModule(path);
    const name = path.replace(/^node:/, '');
    return facade(`node:${name}`, Object.keys(exports), () => exports);
  }
  // A compiler would have made a require of it.
  if (path.endsWith('.json') && !core.needsTranslation(from)) {
    const message = `${path} is JSON, which loopscope cannot import. Use createRequire or readFile.`;
    throw coded(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', message);
  }
  if (isModule(path)) return core.readSource(path);
  const key = `commonjs:${path}`;
  if (!facades.has(key)) {
    const names = [...core.uncharged(() => exportedNames(path)), ...traits.namesOfWholeExports];
    facades.set(key, facade(key, names, () => load(path)));
  }
  return /** @type {SourceFile} */ (facades.get(key));
}

/** @type {Hooks['fillImportMeta']} */
function fillImportMeta(meta, path) {
  const urlOf = (/** @type {string} */ file) => require('./file_url.js').pathToFileURL(file).href;
  if (links.has(path)) {
    Object.assign(meta, { link: links.get(path) });
    return;
  }
  const resolve = (/** @type {string} */ specifier) => {
    const { namesAFile, resolve: find, tryToResolve } = resolver();
    // A path need not lead to a file.
    const found = namesAFile(specifier)
      ? tryToResolve(specifier, path, 'import') ?? core.resolveUrl(path, specifier)
      : find(specifier, path, 'import');
    return found[0] === '/' ? urlOf(found) : found.replace(/^(node:)?/, 'node:');
  };
  Object.assign(meta, { dirname: folderOf(path), filename: path, resolve, url: urlOf(path) });
}

/** @type {Hooks['loadModule']} */
function loadModule(importer, specifier) {
  const source = findModule(importer, specifier);
  loader.noteImport(importer ?? '', source[0]);
  return source;
}

/** @type {Hooks['startImport']} */
function startImport(finish, importer, specifier, request, promise) {
  loader.start({
    find: () => findModule(importer, specifier),
    resolve: () => resolver().tryToResolve(specifier, importer || core.nodeMainPath(), 'import') ?? '',
    finish: () => finish(importer, request, promise),
  });
}

/** @param {string} path */
function runModule(path) {
  loader.noteMain(path);
  return core.runModule(...core.readSource(path));
}

module.exports = { fillImportMeta, loadModule, runModule, startImport };
