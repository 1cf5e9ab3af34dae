// What a bundler would have done for a page: packages, CommonJS, and imports of what is no script.
'use strict';

const { isModule, load, platform } = require('../../host/js/modules/commonjs.js');
const { exportedNames, facade, links } = require('../../host/js/modules/facades.js');
const { isInPackage } = require('../../host/js/modules/manifests.js');
const { EMPTY, expectsBundler, namesAFile, resolve, tryToResolve } = require('../../host/js/modules/resolve.js');
const { fileUrl } = require('./environment.js');

const ASSET = /\.(a?png|avif|gif|ico|jpe?g|svg|webp|mp[34]|ogg|wav|webm|[ot]tf|woff2?)$/i;
const PROCESS_SPECIFIER = 'loopscope:process';

/** Packages read process.env.NODE_ENV, which a bundler replaces. The page's own code still has no `process`. */
const process = { env: { NODE_ENV: 'development' }, browser: true, argv: [], version: '', versions: {} };

/** @param {string} text */
const readsEnvironment = (text) => text.includes('process.env');

// A file may declare either name itself, and a parameter would then be a syntax error.
platform.standIns = (text) => ({
  ...(readsEnvironment(text) && !/\b(let|const|class)\s+process\b/.test(text) && { process }),
  ...(!/\b(let|const|class)\s+global\b/.test(text) && { global: globalThis }),
});

/** @type {(specifier: string, importer: string) => string} The URL of a package's module. */
function resolveBare(specifier, importer) {
  if (specifier === PROCESS_SPECIFIER && isInPackage(importer)) return specifier;
  try {
    const path = resolve(specifier, importer, 'import');
    return path === EMPTY ? path : fileUrl(path);
  } catch (error) {
    const message = `Failed to resolve module specifier "${specifier}". ${error.message}`;
    throw Object.assign(new TypeError(message), { code: error.code });
  }
}

/** @type {Map<string, Map<string, string[] | null>>} By the text of a module. */
const importsByText = new Map();

/**
 * A bundler lets an import have any property of `module.exports`, so the importer's names are the ones made.
 * @type {(path: string, specifier: string, importerText: string) => string[]}
 */
function namesFor(path, specifier, importerText) {
  const { scanImports } = require('../../host/js/modules/commonjs_exports.js');
  if (!importsByText.has(importerText)) importsByText.set(importerText, core.uncharged(() => scanImports(importerText)));
  const wanted = importsByText.get(importerText)?.get(specifier);
  if (wanted) return wanted;
  const found = core.uncharged(() => exportedNames(path));
  // DEVIATION: a file that builds its exports as it runs has to run now, before the modules that are imported above it.
  return found.length ? found : Object.keys(Object(load(path)));
}

/** @type {(exports: any, name: string) => unknown} What was compiled from a module has a default of its own. */
const exportOf = (exports, name) => (name === 'default' && !exports?.__esModule ? exports : exports?.[name]);

/** @param {string} path */
function addStyleSheet(path) {
  const { document } = /** @type {any} */ (globalThis);
  document?.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href: fileUrl(path) }));
}

/** @param {string} path that of an ES module in a package */
function withProcess(path) {
  const [, name, code] = core.readSource(path);
  // An import holds from the top wherever it stands, so no line moves.
  const longer = `${code}\nimport process from '${PROCESS_SPECIFIER}';`;
  return /** @type {SourceFile} */ ([path, name, readsEnvironment(code) && core.parsesAsModule(longer) ? longer : code]);
}

/** @type {(path: string, specifier: string, importer: string, importerText: () => string) => SourceFile | null} */
function moduleAt(path, specifier, importer, importerText) {
  if (path === EMPTY) return facade(EMPTY, [], () => ({}));
  const isBundled = expectsBundler(importer) || !namesAFile(specifier);
  if (isBundled && path.endsWith('.css')) return facade(`style:${path}`, [], () => addStyleSheet(path));
  if (isBundled && ASSET.test(path)) return facade(`asset:${path}`, [], () => fileUrl(path));
  const mayBeCommonJs = /\.c[jt]s$/.test(path) || (isBundled && (isInPackage(path) || path.endsWith('.json')));
  if (!mayBeCommonJs) return isBundled || core.needsTranslation(path) ? core.readSource(path) : null;
  if (isModule(path)) return withProcess(path);
  const names = namesFor(path, specifier, importerText());
  return facade(`commonjs:${path}:${names}`, names, () => load(path), exportOf);
}

/** @type {Map<string, SourceFile | null>} The engine asks again for each name that is imported. */
const modules = new Map();

/**
 * Null where a bundler would do no more than a browser.
 * @param {string} url what the specifier has been resolved to
 * @param {string} specifier
 * @param {string} importer
 * @param {string} [inlineText] that of the importer, if it is a script element's
 */
function loadBundled(url, specifier, importer, inlineText) {
  if (url === PROCESS_SPECIFIER) return facade(url, [], () => process);
  const key = `${importer}\0${specifier}\0${inlineText}`;
  if (!modules.has(key)) {
    const path = url === EMPTY ? url : tryToResolve(url, importer, 'import');
    const importerText = () => inlineText ?? (links.has(importer) ? '' : core.readSource(importer)[2]);
    modules.set(key, path ? moduleAt(path, specifier, importer, importerText) : null);
  }
  return modules.get(key);
}

module.exports = { loadBundled, resolveBare };
