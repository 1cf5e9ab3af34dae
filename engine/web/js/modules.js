// Finds the files of ES modules, as a browser does.
'use strict';

const { scope } = require('./scope.js');

/** @type {(importer: string | undefined, specifier: string) => string} */
function resolve(importer, specifier) {
  if (!/^(\.{0,2}\/|(https?|file):)/.test(specifier)) {
    throw new TypeError(`Failed to resolve module specifier "${specifier}". A browser needs one that starts with "/", "./" or "../".`);
  }
  return core.resolveUrl(importer || scope.path, specifier);
}

/** @type {Hooks['loadModule']} */
const loadModule = (importer, specifier) => core.readSource(resolve(importer, specifier));

/** @type {Hooks['fillImportMeta']} */
function fillImportMeta(meta, path) {
  const { fileUrl } = require('./environment.js');
  meta.url = fileUrl(path);
  meta.resolve = (/** @type {unknown} */ specifier) => fileUrl(resolve(path, `${specifier}`));
}

/**
 * A module's error rejects its promise, but counts as an exception.
 * @type {Hooks['moduleStarted']}
 */
function watchModule(promise) {
  const [state, error] = core.promiseState(promise) ?? [];
  if (state === 'pending') promise.catch(function moduleFailed(late) { core.reportError(late); });
  if (state !== 'rejected') return;
  promise.catch(function moduleFailed() {});
  core.reportError(error);
}

module.exports = { loadModule, fillImportMeta, watchModule };
