// Finds the scripts of ES modules and workers, as a browser does.
'use strict';

const { scope } = require('./scope.js');

/** @type {Map<unknown, string>} The made-up paths of scripts that are in no file. */
const madeUpPaths = new Map();
/** @type {Map<string, string>} By such a path. */
const urls = new Map();

/**
 * Scripts with the same key share a file in the inspector. A module runs once for each.
 * @type {(label: string, key: unknown, text: string, url: string) => SourceFile}
 */
function addSource(label, key, text, url) {
  const path = madeUpPaths.get(key) ?? `${scope.path} (${label} ${madeUpPaths.size + 1})`;
  madeUpPaths.set(key, path);
  urls.set(path, url);
  return core.readSource(path, text);
}

/** @param {string} path that of a source, or '' for this window or worker */
const urlOf = (path) => urls.get(path) ?? require('./environment.js').fileUrl(path || scope.path);

/** @type {(text: string, isModule: boolean) => SourceFile} The text of an element that a script has made. */
const addInlineScript = (text, isModule) => addSource('script', isModule ? {} : `script ${text}`, text, urlOf(''));

/**
 * Reads a file, or what a blob: or data: URL holds, into the run's sources.
 * @type {(url: string, base?: string, isModule?: boolean) => SourceFile}
 */
function readScript(url, base, isModule = false) {
  if (!/^(blob|data):/i.test(url)) return core.readSource(core.resolveUrl(base || scope.path, url));
  const key = `module ${url}`;
  if (isModule && madeUpPaths.has(key)) return core.readSource(/** @type {string} */ (madeUpPaths.get(key)));
  const { blobAt, bytesOf } = require('./blob.js');
  const blob = blobAt(url);
  if (!blob) throw new TypeError(`${url} is not valid, or has been revoked.`);
  const text = core.decodeUtf8(bytesOf(blob));
  return addSource('blob', isModule ? key : `blob ${text}`, text, url);
}

/** @param {string} specifier */
function requireUrl(specifier) {
  if (/^(\.{0,2}\/|(https?|file|blob|data):)/.test(specifier)) return specifier;
  throw new TypeError(`Failed to resolve module specifier "${specifier}". A browser needs one that starts with "/", "./" or "../".`);
}

/** @type {{isLoaded: boolean} | null} The module of a script element, while it starts. */
let starting = null;

/** @type {Hooks['loadModule']} */
function loadModule(importer, specifier) {
  const url = requireUrl(specifier);
  try {
    return readScript(url, importer, true);
  } catch (error) {
    if (starting) {
      starting.isLoaded = false;
      require('./error_events.js').consoleOnly.add(error);
    }
    throw error;
  }
}

/**
 * Returns false if something that it imports could not be read.
 * @param {{path: string, line: number, text: string}} source
 */
function runModule({ path, line, text }) {
  const outcome = (starting = { isLoaded: true });
  core.runScript(path, line, text, true);
  starting = null;
  return outcome.isLoaded;
}

/**
 * A specifier that cannot be resolved rejects at once, and the rest waits for a task.
 * @type {Hooks['startImport']}
 */
function startImport(finish, importer, specifier, request, promise) {
  requireUrl(specifier);
  core.queueTask('script', () => core.asScript(finish, null, importer, request, promise), `import ${specifier}`);
}

/** @type {Hooks['fillImportMeta']} */
function fillImportMeta(meta, path) {
  meta.url = urlOf(path);
  meta.resolve = (/** @type {unknown} */ specifier) => {
    const url = requireUrl(`${specifier}`);
    return /^[./]/.test(url) ? urlOf(core.resolveUrl(path, url)) : url;
  };
}

/**
 * A module's error rejects its promise, and is reported as an exception by a reaction to that.
 * @type {Hooks['moduleStarted']}
 */
function watchModule(promise) {
  if (core.promiseState(promise)?.[0] === 'fulfilled') return;
  promise.catch(function moduleFailed(error) { core.reportError(error); });
}

module.exports = {
  urlOf, addInlineScript, readScript, loadModule, runModule, startImport, fillImportMeta, watchModule,
};
