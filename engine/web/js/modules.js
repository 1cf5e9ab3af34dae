// Finds the scripts of ES modules and workers, as a browser does.
'use strict';

const { scope } = require('./scope.js');

/** @type {Map<string, string>} Scripts with the same text share a file in the inspector. */
const inlinePaths = new Map();

/**
 * Reads a file, or what a blob: or data: URL holds, into the run's sources.
 * @type {(url: string, base?: string) => SourceFile}
 */
function readScript(url, base) {
  if (!/^(blob|data):/.test(url)) return core.readSource(core.resolveUrl(base || scope.path, url));
  const { blobAt, bytesOf } = require('./blob.js');
  const blob = blobAt(url);
  if (!blob) throw new TypeError(`${url} is not valid, or has been revoked.`);
  const text = core.decodeUtf8(bytesOf(blob));
  const path = inlinePaths.get(text) ?? `${scope.path} (blob ${inlinePaths.size + 1})`;
  inlinePaths.set(text, path);
  return core.readSource(path, text);
}

/** @param {string} specifier */
function requireUrl(specifier) {
  if (/^(\.{0,2}\/|(https?|file|blob|data):)/.test(specifier)) return specifier;
  throw new TypeError(`Failed to resolve module specifier "${specifier}". A browser needs one that starts with "/", "./" or "../".`);
}

/** @type {Hooks['loadModule']} */
const loadModule = (importer, specifier) => readScript(requireUrl(specifier), importer);

/** @type {Hooks['fillImportMeta']} */
function fillImportMeta(meta, path) {
  const { fileUrl } = require('./environment.js');
  meta.url = fileUrl(path);
  meta.resolve = (/** @type {unknown} */ specifier) => fileUrl(core.resolveUrl(path, requireUrl(`${specifier}`)));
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

module.exports = { readScript, loadModule, fillImportMeta, watchModule };
