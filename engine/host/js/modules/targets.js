// The "exports" and "imports" of a package.json.
// https://nodejs.org/api/esm.html#resolution-algorithm-specification
'use strict';

const { coded, join } = require('./manifests.js');

/**
 * @typedef {import('./manifests.js').Manifest} Manifest
 * @typedef {{manifest: Manifest, field: 'exports' | 'imports', key: string, star?: string, conditions: string[], from: string}} Match
 * @typedef {string | null | undefined} Target A path, or from "imports" a bare specifier. Null is excluded, and undefined unmatched.
 */

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} path */
const hasBadSegment = (path) => path.split(/[/\\]/).some((segment) => /^(\.\.?|node_modules)$/i.test(decode(segment)));

/** @type {(match: Match, reason: string) => Error} */
const invalidConfig = ({ manifest }, reason) =>
  coded(Error, 'ERR_INVALID_PACKAGE_CONFIG', `Invalid package config ${manifest.path}. ${reason}`);

/** @type {(target: unknown, match: Match) => Error} */
function invalidTarget(target, { manifest, field, key, from }) {
  const message = `Invalid "${field}" target ${JSON.stringify(target)} defined for '${key}' in the package config ${manifest.path}${from}`;
  return coded(Error, 'ERR_INVALID_PACKAGE_TARGET', message);
}

/** @type {(target: string, match: Match) => string} */
function resolveString(target, match) {
  const { manifest, field, key, star, from } = match;
  const filled = star === undefined ? target : target.split('*').join(star);
  if (field === 'imports' && !/^(\.{0,2}\/|[a-z][a-z\d+.-]*:)/i.test(target)) return filled;
  if (!target.startsWith('./') || hasBadSegment(target.slice(2))) throw invalidTarget(target, match);
  if (star !== undefined && (hasBadSegment(star) || /%2f|%5c/i.test(star))) {
    const reason = `request is not a valid match in pattern "${key}" for the "${field}" resolution of ${manifest.path}${from}`;
    throw coded(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', `Invalid module "${key.split('*').join(star)}" ${reason}`);
  }
  return join(manifest.folder, decode(filled));
}

/** @type {(targets: unknown[], match: Match) => Target} */
function resolveFallbacks(targets, match) {
  /** @type {Error | null | undefined} */
  let last = targets.length ? undefined : null;
  for (const target of targets) {
    try {
      const found = resolveTarget(target, match);
      if (found) return found;
      if (found === null) last = null;
    } catch (error) {
      if (error.code !== 'ERR_INVALID_PACKAGE_TARGET') throw error;
      last = error;
    }
  }
  if (last) throw last;
  return last;
}

/** @type {(target: any, match: Match) => Target} */
function resolveTarget(target, match) {
  if (typeof target === 'string') return resolveString(target, match);
  if (Array.isArray(target)) return resolveFallbacks(target, match);
  if (target === null) return null;
  if (typeof target !== 'object') throw invalidTarget(target, match);
  const keys = Object.keys(target);
  if (keys.some((key) => /^(0|[1-9]\d*)$/.test(key))) throw invalidConfig(match, '"exports" cannot contain numeric property keys.');
  for (const key of keys.filter((one) => one === 'default' || match.conditions.includes(one))) {
    const found = resolveTarget(target[key], match);
    if (found !== undefined) return found;
  }
  return undefined;
}

/**
 * The key that covers `name` most closely, and what its star stands for.
 * @type {(keys: string[], name: string, shortestStar?: number) => {key: string, star?: string} | undefined}
 */
function matchKey(keys, name, shortestStar = 1) {
  if (keys.includes(name) && !name.includes('*')) return { key: name };
  const matches = keys.flatMap((key) => {
    const [before, after, ...more] = key.split('*');
    const fits = after !== undefined && !more.length && name.length >= key.length - 1 + shortestStar &&
      name.startsWith(before) && name.endsWith(after);
    return fits ? [{ key, star: name.slice(before.length, name.length - after.length) }] : [];
  });
  return matches.sort((a, b) => b.key.indexOf('*') - a.key.indexOf('*') || b.key.length - a.key.length)[0];
}

/** @type {(map: Record<string, unknown>, match: Match) => Target} The match's key is the name that is wanted. */
function resolveIn(map, match) {
  const found = matchKey(Object.keys(map), match.key);
  return found && resolveTarget(map[found.key], { ...match, ...found });
}

/** @type {(manifest: Manifest, subpath: string, conditions: string[], from: string) => string} `from` ends a message. */
function resolveExports(manifest, subpath, conditions, from) {
  const { exports } = manifest.fields;
  /** @type {Match} */
  const match = { manifest, field: 'exports', key: subpath, conditions, from };
  const keys = typeof exports === 'object' ? Object.keys(exports) : [];
  const subpaths = keys.filter((key) => key[0] === '.').length;
  if (subpaths && subpaths < keys.length) {
    throw invalidConfig(match, '"exports" cannot contain some keys starting with \'.\' and some not.');
  }
  const isMainAlone = typeof exports === 'string' || subpaths < keys.length;
  const found = resolveIn(isMainAlone ? { '.': exports } : Object(exports), match);
  if (found) return found;
  const message = subpath === '.' ? 'No "exports" main defined' : `Package subpath '${subpath}' is not defined by "exports"`;
  throw coded(Error, 'ERR_PACKAGE_PATH_NOT_EXPORTED', `${message} in ${manifest.path}${from}`);
}

/** @type {(manifest: Manifest | null, name: string, conditions: string[], from: string) => string} */
function resolveImports(manifest, name, conditions, from) {
  if (/^#(\/|$)|\/$/.test(name)) {
    throw coded(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', `Invalid module "${name}" is not a valid internal imports specifier name${from}`);
  }
  const found = manifest && resolveIn(Object(manifest.fields.imports), { manifest, field: 'imports', key: name, conditions, from });
  if (found) return found;
  const place = manifest ? ` in package ${manifest.path}` : '';
  throw coded(TypeError, 'ERR_PACKAGE_IMPORT_NOT_DEFINED', `Package import specifier "${name}" is not defined${place}${from}`);
}

module.exports = { matchKey, resolveExports, resolveImports };
