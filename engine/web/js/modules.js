// Finds the scripts of ES modules and workers, as a browser does.
'use strict';

const { isRemote, remoteUrl, downloadAhead, downloadSource } = require('./downloads.js');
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
const urlOf = (path) => urls.get(path) ?? (isRemote(path) ? path : require('./environment.js').fileUrl(path || scope.path));

/** @type {(text: string, isModule: boolean) => SourceFile} The text of an element that a script has made. */
const addInlineScript = (text, isModule) => addSource('script', isModule ? {} : `script ${text}`, text, urlOf(''));

/** @type {(url: string, base: string) => string} A page may name a TypeScript file by what it will be compiled to. */
function scriptAt(url, base) {
  const path = core.resolveUrl(base, url);
  if (core.lookUpFile(path)[0] !== 'missing') return path;
  const { firstFile, sourcesOf } = require('../../host/js/modules/resolve.js');
  return firstFile(sourcesOf(path)) ?? path;
}

/**
 * Reads a file, a download, or what a blob: or data: URL holds, into the run's sources.
 * @type {(url: string, base?: string, isModule?: boolean) => SourceFile}
 */
function readScript(url, base, isModule = false) {
  const remote = remoteUrl(url, base || scope.path);
  if (remote) return downloadSource(remote);
  if (!/^(blob|data):/i.test(url)) return core.readSource(scriptAt(url, base || scope.path));
  const key = `module ${url}`;
  if (isModule && madeUpPaths.has(key)) return core.readSource(/** @type {string} */ (madeUpPaths.get(key)));
  const { blobAt, bytesOf } = require('./blob.js');
  const blob = blobAt(url);
  if (!blob) throw new TypeError(`${url} is not valid, or has been revoked.`);
  const text = core.decodeUtf8(bytesOf(blob));
  return addSource('blob', isModule ? key : `blob ${text}`, text, url);
}

/** @type {((specifier: string, importer: string) => string | undefined) | null} Once the page has an import map. */
let applyImportMap = null;

/** @param {string} text that of a <script type="importmap"> */
function addImportMap(text) {
  const maps = require('./import_map.js');
  ({ applyImportMap } = maps);
  try {
    maps.addImportMap(text);
  } catch (error) {
    core.reportError(error);
  }
}

/** @type {(specifier: string, importer?: string) => string} */
function requireUrl(specifier, importer) {
  const url = applyImportMap?.(specifier, importer || scope.path) ?? specifier;
  if (/^(\.{0,2}\/|(https?|file|blob|data):)/.test(url)) return url;
  return require('./bundling.js').resolveBare(specifier, importer?.[0] === '/' ? importer : scope.path);
}

/** @type {{isLoaded: boolean, path: string, text: string} | null} The module of a script element, while it starts. */
let starting = null;

/** @type {Hooks['loadModule']} */
function loadModule(importer, specifier) {
  const url = requireUrl(specifier, importer);
  try {
    const from = importer || scope.path;
    const isLocal = from[0] === '/' && !/^(https?:|blob:|data:|\/\/)/.test(url);
    const inlineText = starting?.path === from ? starting.text : undefined;
    return (isLocal && require('./bundling.js').loadBundled(url, specifier, from, inlineText)) || readScript(url, importer, true);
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
  const outcome = (starting = { isLoaded: true, path, text });
  core.runScript(path, line, text, true);
  starting = null;
  return outcome.isLoaded;
}

/**
 * A specifier that cannot be resolved rejects at once, and the rest waits for a task.
 * @type {Hooks['startImport']}
 */
function startImport(finish, importer, specifier, request, promise) {
  const remote = remoteUrl(requireUrl(specifier, importer), importer || scope.path);
  downloadAhead(remote ? [remote] : [], () =>
    core.queueTask('script', () => core.asScript(finish, null, importer, request, promise), `import ${specifier}`));
}

/** @type {Hooks['fillImportMeta']} */
function fillImportMeta(meta, path) {
  const link = require('../../host/js/modules/facades.js').links.get(path);
  if (link) {
    meta.link = link;
    return;
  }
  meta.url = urlOf(path);
  meta.resolve = (/** @type {unknown} */ specifier) => {
    const url = requireUrl(`${specifier}`, path);
    return remoteUrl(url, path) ?? (/^[./]/.test(url) ? urlOf(core.resolveUrl(path, url)) : url);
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
  urlOf, addImportMap, addInlineScript, readScript, loadModule, runModule, startImport, fillImportMeta, watchModule,
};
