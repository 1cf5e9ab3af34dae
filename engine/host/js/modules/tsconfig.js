// The compiler options that hold for a file, from the nearest tsconfig.json or jsconfig.json.
'use strict';

const { folderOf, foldersAbove, isInPackage, join, kindOf } = require('./manifests.js');

/** Their JSON may have comments, and a comma after the last item. */
const COMMENT = /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[^]*?\*\//g;
const LAST_COMMA = /("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/g;

/**
 * `options.baseUrl` is absolute, and `options.pathsFolder` is that of the file which gave `paths`.
 * @typedef {{folder: string, options: Record<string, any>, include: string[], references: string[], problem?: string}} Config
 */

/** @type {Map<string, Config>} */
const configs = new Map();

/** @type {(value: unknown) => string[]} */
const strings = (value) => [value].flat().filter((one) => typeof one === 'string');

/** @type {(specifier: string, path: string) => string | undefined} */
const findBase = (specifier, path) => [specifier, `${specifier}.json`, `${specifier}/tsconfig.json`]
  .map((one) => require('./resolve.js').tryToResolve(one, path, 'require'))
  .find((found) => found?.endsWith('.json'));

/** @type {(path: string, config: Config) => void} */
function fill(path, config) {
  const json = JSON.parse(core.readText(path).replace(COMMENT, '$1').replace(LAST_COMMA, '$1').trim() || '{}');
  const { folder, options } = config;
  for (const specifier of strings(json.extends)) {
    const found = findBase(specifier, path);
    const base = found ? configAt(found) : null;
    Object.assign(options, base?.options);
    config.problem ??= base ? base.problem : `${path} extends ${specifier}, which was not found.`;
  }
  const own = Object(json.compilerOptions);
  Object.assign(options, own, own.paths && { pathsFolder: folder }, own.baseUrl && { baseUrl: join(folder, `${own.baseUrl}`) });
  config.include = strings(json.include ?? json.files ?? '.').map((pattern) => join(folder, pattern.replace(/[^/]*[*?].*/s, '')));
  config.references = strings([json.references].flat().map((one) => one?.path))
    .map((one) => join(folder, one.endsWith('.json') ? one : `${one}/tsconfig.json`));
}

/** @type {(path: string) => Config} */
function configAt(path) {
  const known = configs.get(path);
  if (known) return known;
  /** @type {Config} */
  const config = { folder: folderOf(path), options: {}, include: [], references: [] };
  configs.set(path, config);
  try {
    fill(path, config);
  } catch (error) {
    config.problem = `${path} is ignored: ${error.message}`;
  }
  return config;
}

/** @type {(path: string) => Config | undefined} */
function configFor(path) {
  if (isInPackage(path) || path[0] !== '/') return undefined;
  const file = foldersAbove(path).flatMap((folder) => [join(folder, 'tsconfig.json'), join(folder, 'jsconfig.json')])
    .find((one) => configs.has(one) || kindOf(one) === 'file');
  if (!file) return undefined;
  const nearest = configAt(file);
  const includes = (/** @type {Config} */ config) => config.include.some((start) => `${path}/`.startsWith(`${start}/`));
  return includes(nearest) ? nearest : nearest.references.map(configAt).find(includes) ?? nearest;
}

/** @type {(specifier: string, importer: string) => string[]} Where "paths" and "baseUrl" say to look first. */
function aliasesOf(specifier, importer) {
  const { paths, pathsFolder, baseUrl } = (!importer.endsWith('.json') && configFor(importer)?.options) || {};
  const match = paths && require('./targets.js').matchKey(Object.keys(paths), specifier, 0);
  if (!match) return baseUrl ? [join(baseUrl, specifier)] : [];
  return strings(paths[match.key]).map((target) => join(baseUrl ?? pathsFolder, target.split('*').join(match.star ?? '')));
}

module.exports = { aliasesOf, configFor };
