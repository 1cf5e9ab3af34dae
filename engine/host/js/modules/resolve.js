// From a specifier to a file, as Node does it, and in the browser host as a bundler does.
// https://nodejs.org/api/modules.html#all-together
// https://nodejs.org/api/esm.html#resolution-algorithm-specification
'use strict';

const { coded, folderOf, foldersAbove, isInPackage, join, kindOf, manifestIn, manifestOver } = require('./manifests.js');

/** @type {Record<Way, string[]>} */
const CONDITIONS = core.isNode
  ? { import: ['node', 'import', 'module-sync'], require: ['node', 'require', 'module-sync'] }
  : { import: ['browser', 'development', 'import', 'module'], require: ['browser', 'development', 'require'] };
/** @type {Record<Way, string[]>} */
const MAIN_FIELDS = core.isNode
  ? { import: ['main'], require: ['main'] }
  : { import: ['browser', 'module', 'main'], require: ['browser', 'main'] };

const TRANSLATED_ENDINGS = ['.ts', '.tsx', '.jsx'];
const NODE_ENDINGS = ['.js', '.json'];
/** What a package's "browser" field puts in the place of a module that it leaves out. */
const EMPTY = 'browser:false';

/** The names that are looked for in no folder, and what to say of one that is nowhere. */
const builtins = core.builtinModules?.() ?? {
  has: () => false,
  advice: 'It is in no node_modules folder, and no import map names it.',
};
/** While nothing that the page did is behind a search, a refusal is not the page's. */
let isQuiet = false;

/** @param {string} specifier */
const namesAFile = (specifier) => /^(\.\.?(\/|$)|\/|file:)/.test(specifier);

/**
 * Code that was written for a compiler or a bundler, which lets it leave endings out.
 * @param {string} path
 */
const expectsBundler = (path) => core.needsTranslation(path) || (!core.isNode && isInPackage(path));

/** @param {string[]} paths */
function firstFile(paths) {
  for (const path of paths) {
    const [kind, real] = core.lookUpFile(path);
    if (kind === 'file') return real;
  }
  return undefined;
}

/** @type {(path: string) => string[]} TypeScript projects name a file by what it will be compiled to. */
function sourcesOf(path) {
  const [, stem, letter] = /^(.*)\.([cm]?)jsx?$/s.exec(path) ?? [];
  return stem ? (letter ? [`.${letter}ts`] : TRANSLATED_ENDINGS).map((ending) => stem + ending) : [];
}

/** @type {(path: string, endings: string[]) => string | undefined} */
const asFile = (path, endings) => firstFile([path, ...endings.map((ending) => path + ending), ...sourcesOf(path)]);

/** @type {(folder: string, endings: string[]) => string | undefined} */
const asIndex = (folder, endings) => firstFile(endings.map((ending) => `${folder}/index${ending}`));

/** @type {(folder: string, way: Way, endings: string[]) => string | undefined} */
function asFolder(folder, way, endings) {
  const fields = manifestIn(folder)?.fields ?? {};
  for (const main of MAIN_FIELDS[way].map((field) => fields[field]).filter((one) => one && typeof one === 'string')) {
    const path = join(folder, main);
    const found = asFile(path, endings) ?? asIndex(path, endings);
    if (found) return found;
  }
  return asIndex(folder, endings);
}

/**
 * A file that the page may not read counts as found, so that reading it says why not.
 * @type {(path: string, importer: string, way: Way, isFolder?: boolean) => string | undefined}
 */
function findFile(path, importer, way, isFolder = false) {
  const [kind, real] = core.lookUpFile(path);
  if (kind === 'refused' || (kind === 'file' && !isFolder)) return real;
  // Plain JavaScript gets no help with an import, unless the file is one that its host could never run.
  if (way === 'import' && !expectsBundler(importer)) return asFile(path, TRANSLATED_ENDINGS) ?? asIndex(path, TRANSLATED_ENDINGS);
  const isOwn = core.needsTranslation(importer) && !isInPackage(path);
  const endings = isOwn ? [...TRANSLATED_ENDINGS, ...NODE_ENDINGS] : [...NODE_ENDINGS, ...TRANSLATED_ENDINGS];
  return (isFolder ? undefined : asFile(path, endings)) ?? asFolder(path, way, endings);
}

/** @type {(specifier: string, importer: string, way: Way, hint?: string) => Error} */
function notFound(specifier, importer, way, hint = '') {
  if (way === 'require') {
    const error = new Error(`Cannot find module '${specifier}'\nRequire stack:\n- ${importer}${hint}`);
    return Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack: [importer] });
  }
  if (specifier[0] === '/' && kindOf(specifier) === 'folder') {
    const message = `Directory import '${specifier}' is not supported resolving ES modules imported from ${importer}`;
    return coded(Error, 'ERR_UNSUPPORTED_DIR_IMPORT', message);
  }
  const noun = specifier[0] === '/' ? 'module' : 'package';
  return coded(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find ${noun} '${specifier}' imported from ${importer}${hint}`);
}

/** @type {(specifier: string, importer: string, way: Way) => never} */
function fail(specifier, importer, way) {
  throw notFound(specifier, importer, way);
}

/** @type {(importer: string, way: Way) => string} */
const importedFrom = (importer, way) => (way === 'import' ? ` imported from ${importer}` : '');

/** @type {(path: string, importer: string, way: Way) => string} What "exports" or "imports" names gets no ending added. */
const exactly = (path, importer, way) => (kindOf(path) === 'refused' ? path : asFile(path, []) ?? fail(path, importer, way));

/** @type {(manifest: import('./manifests.js').Manifest, subpath: string, importer: string, way: Way) => string} */
function exported(manifest, subpath, importer, way) {
  const path = require('./targets.js').resolveExports(manifest, subpath, CONDITIONS[way], importedFrom(importer, way));
  return exactly(path, importer, way);
}

/** @type {(folder: string, subpath: string, importer: string, way: Way) => string | undefined} */
function inPackage(folder, subpath, importer, way) {
  const manifest = manifestIn(folder);
  if ((manifest?.fields.exports ?? null) !== null) return exported(/** @type {any} */ (manifest), subpath, importer, way);
  const path = join(folder, subpath);
  // require goes on to the next node_modules, and an import stops at the first that has the package.
  if (way === 'require') return findFile(path, importer, way);
  if (kindOf(folder) !== 'folder') return undefined;
  if (subpath === '.') return asFolder(folder, way, NODE_ENDINGS) ?? fail(`${folder}/index.js`, importer, way);
  return findFile(path, core.isNode ? importer : path, way) ?? fail(path, importer, way);
}

/** @type {(specifier: string, importer: string, way: Way) => string} */
function resolvePackage(specifier, importer, way) {
  if (builtins.has(specifier)) return specifier;
  const [scheme] = (core.isNode && way === 'import' && /^(?!node:)[a-z][a-z\d+.-]*:/i.exec(specifier)) || [];
  // DEVIATION: Node imports data: URLs too.
  if (scheme) throw coded(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', `Only file: and node: URLs can be imported. Received protocol '${scheme}'`);
  const [, name, rest = ''] = /^((?:@[^/\\%]*\/|(?![@.]))[^/\\%]*)(\/.*)?$/s.exec(specifier) ?? [];
  if (!name && way === 'require') fail(specifier, importer, way);
  if (!name) {
    throw coded(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', `Invalid module "${specifier}" is not a valid package name imported from ${importer}`);
  }
  const own = manifestOver(importer);
  if (own?.fields.name === name && (own.fields.exports ?? null) !== null) return exported(own, `.${rest}`, importer, way);
  /** @type {any[]} */
  const refused = [];
  for (const above of foldersAbove(importer).filter((folder) => !folder.endsWith('/node_modules'))) {
    const folder = join(above, `node_modules/${name}`);
    if (kindOf(folder) === 'refused') {
      refused.push(folder);
      continue;
    }
    const found = inPackage(folder, `.${rest}`, importer, way);
    if (found) return found;
  }
  const reason = isQuiet ? '' : refused.reduce((first, folder) => first ?? core.whyPackageIsRefused(folder), undefined);
  throw notFound(way === 'import' ? name : specifier, importer, way, `\n${reason ?? builtins.advice}`);
}

/** @type {(specifier: string, importer: string, way: Way) => string} */
function resolveInternal(specifier, importer, way) {
  const manifest = manifestOver(importer);
  if (way === 'require' && !manifest?.fields.imports) fail(specifier, importer, way);
  const target = require('./targets.js').resolveImports(manifest, specifier, CONDITIONS[way], importedFrom(importer, way));
  return target[0] === '/' ? exactly(target, importer, way) : resolvePackage(target, importer, way);
}

/**
 * https://github.com/defunctzombie/package-browser-field-spec
 * @type {(name: string, within: string) => string | undefined} `name` is a bare specifier, or the path of a file.
 */
function browserReplacement(name, within) {
  const manifest = core.isNode ? null : manifestOver(within);
  const map = manifest?.fields.browser;
  if (!manifest || typeof map !== 'object') return undefined;
  const key = Object.keys(map ?? {}).find((one) => (name[0] === '/'
    ? (one.includes('/') || one.endsWith('.js')) && ['', ...NODE_ENDINGS].some((ending) => join(manifest.folder, one) + ending === name)
    : one === name));
  const value = key && map[key];
  if (value === false) return EMPTY;
  if (!value || typeof value !== 'string') return undefined;
  return findFile(join(manifest.folder, value), within, 'require') ?? resolvePackage(value, within, 'require');
}

/** @type {(specifier: string, importer: string, way: Way) => string} */
function resolvePath(specifier, importer, way) {
  if (way === 'import') {
    const path = core.resolveUrl(importer, core.isNode && /^\/[^/]/.test(specifier) ? `file://${specifier}` : specifier);
    return findFile(path, importer, way) ?? fail(path, importer, way);
  }
  return findFile(join(folderOf(importer), specifier), importer, way, /(^|\/)\.{0,2}$/.test(specifier)) ?? fail(specifier, importer, way);
}

/** @type {(specifier: string, importer: string, way: Way) => string} */
function resolveBare(specifier, importer, way) {
  if (builtins.has(specifier)) return specifier;
  const isProject = !isInPackage(importer) && (core.needsTranslation(importer) || !core.isNode);
  for (const path of isProject ? require('./tsconfig.js').aliasesOf(specifier, importer) : []) {
    const found = findFile(path, importer, 'require');
    if (found) return found;
  }
  return browserReplacement(specifier, importer) ?? (specifier[0] === '#' ? resolveInternal : resolvePackage)(specifier, importer, way);
}

/** @type {Map<string, string>} */
const resolved = new Map();

/**
 * The path of a file with its links resolved, or else the name of a built-in module. Throws as Node does.
 * @type {(specifier: string, importer: string, way: Way) => string}
 */
function resolve(specifier, importer, way) {
  const key = `${way}\0${importer}\0${specifier}`;
  return resolved.get(key) ?? core.uncharged(() => {
    const found = (namesAFile(specifier) ? resolvePath : resolveBare)(specifier, importer, way);
    const path = (isInPackage(found) && browserReplacement(found, found)) || found;
    resolved.set(key, path);
    return path;
  });
}

/** @type {(specifier: string, importer: string, way: Way) => string | undefined} */
function tryToResolve(specifier, importer, way) {
  const wasQuiet = isQuiet;
  isQuiet = true;
  try {
    return resolve(specifier, importer, way);
  } catch {
    return undefined;
  } finally {
    isQuiet = wasQuiet;
  }
}

module.exports = { EMPTY, expectsBundler, firstFile, namesAFile, resolve, sourcesOf, tryToResolve };
