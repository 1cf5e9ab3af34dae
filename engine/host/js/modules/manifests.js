// Paths, and the package.json files along them.
'use strict';

/** @type {(Type: ErrorConstructor, code: string, message: string) => Error} With Node's code in both hosts. */
const coded = (Type, code, message) =>
  core.nodeChecks?.coded(Type, code, message) ?? Object.assign(new TypeError(message), { code });

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf('/')) || '/';

/** @type {(folder: string, path: string) => string} */
function join(folder, path) {
  const parts = [];
  for (const part of (path[0] === '/' ? path : `${folder}/${path}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

/** @type {(path: string) => string[]} Nearest first. */
const foldersAbove = (path) => (path === '/' ? [] : [folderOf(path), ...foldersAbove(folderOf(path))]);

/** @param {string} path */
const kindOf = (path) => core.lookUpFile(path)[0];

/** @param {string} path */
const isInPackage = (path) => path.includes('/node_modules/');

/** @typedef {{folder: string, path: string, fields: Record<string, any>}} Manifest */

/** @type {Map<string, Manifest | null>} */
const manifests = new Map();

/** @type {(folder: string) => Manifest | null} */
function readManifest(folder) {
  const path = join(folder, 'package.json');
  if (kindOf(path) !== 'file') return null;
  try {
    return { folder, path, fields: Object(JSON.parse(core.readText(path))) };
  } catch (error) {
    throw coded(Error, 'ERR_INVALID_PACKAGE_CONFIG', `Invalid package config ${path}. ${error.message}`);
  }
}

/** @param {string} folder */
function manifestIn(folder) {
  if (!manifests.has(folder)) manifests.set(folder, readManifest(folder));
  return manifests.get(folder) ?? null;
}

/**
 * That of the package which holds this file, if the page may read it.
 * @param {string} path
 */
function manifestOver(path) {
  for (const folder of foldersAbove(path)) {
    if (folder.endsWith('/node_modules')) break;
    const manifest = manifestIn(folder);
    if (manifest) return manifest;
  }
  return null;
}

/** @type {(path: string) => 'module' | 'commonjs' | undefined} Undefined where its syntax has to tell. */
function declaredFormat(path) {
  if (/\.m[jt]s$/.test(path)) return 'module';
  if (/\.c[jt]s$/.test(path)) return 'commonjs';
  const type = manifestOver(path)?.fields.type;
  // A bundler goes by the syntax, whatever a package that is not of modules says.
  return type === 'module' || (type === 'commonjs' && core.isNode) ? type : undefined;
}

module.exports = { coded, declaredFormat, folderOf, foldersAbove, isInPackage, join, kindOf, manifestIn, manifestOver };
