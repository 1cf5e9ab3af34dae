// https://html.spec.whatwg.org/multipage/webappapis.html#import-maps
'use strict';

const { URL } = require('../../host/js/url.js');
const { isRemote, remoteUrl } = require('./downloads.js');
const { fileUrl } = require('./environment.js');
const { scope } = require('./scope.js');

/** @typedef {Map<string, string | null>} Specifiers To a URL, or to null for one that is blocked. */

/** @type {Map<string, Specifiers>} By the URL that importers start with. The top level's is ''. */
const scopes = new Map();

/** @type {(specifier: string, base: string) => string | null} Null for a bare one. */
function toUrl(specifier, base) {
  if (!/^\.{0,2}\/(?!\/)/.test(specifier)) return URL.canParse(specifier) ? new URL(specifier).href : null;
  if (isRemote(base)) return remoteUrl(specifier, base);
  const url = fileUrl(core.resolveUrl(base, specifier));
  return specifier.endsWith('/') && !url.endsWith('/') ? `${url}/` : url;
}

/** @type {(value: unknown, name: string) => [string, any][]} */
function entriesOf(value, name) {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return Object.entries(value);
  throw new TypeError(`Failed to parse import map: ${name} must be a JSON object.`);
}

/** @type {(key: string, address: unknown) => string | null} */
function toAddress(key, address) {
  const url = typeof address === 'string' ? toUrl(address, scope.path) : null;
  if (url && (url.endsWith('/') || !key.endsWith('/'))) return url;
  if (address !== null) core.warn(`The import map blocks "${key}", since ${JSON.stringify(address)} is no address for it.`);
  return null;
}

/**
 * What an earlier map has said stands. Throws if the map is not valid, and then adds none of it.
 * @param {string} text
 */
function addImportMap(text) {
  const map = Object.fromEntries(entriesOf(JSON.parse(text), 'the map'));
  const parts = entriesOf(map.scopes ?? {}, '"scopes"').map(([prefix, imports]) => ({
    prefix: toUrl(prefix, scope.path) ?? `${toUrl(`./${prefix}`, scope.path)}`, imports: entriesOf(imports, `the scope "${prefix}"`),
  }));
  for (const { prefix, imports } of [{ prefix: '', imports: entriesOf(map.imports ?? {}, '"imports"') }, ...parts]) {
    const specifiers = scopes.get(prefix) ?? new Map();
    scopes.set(prefix, specifiers);
    for (const [key, address] of imports) {
      const name = toUrl(key, scope.path) ?? key;
      if (name && !specifiers.has(name)) specifiers.set(name, toAddress(key, address));
    }
  }
}

/** @type {(map: Map<string, unknown>, text: string) => string[]} The keys that cover `text`, longest first. */
const keysFor = (map, text) => [...map.keys()]
  .filter((key) => key === text || (/(^|\/)$/.test(key) && text.startsWith(key))).sort((a, b) => b.length - a.length);

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
 * @type {(specifier: string, importer: string) => string | undefined} Undefined if no map has it.
 */
function applyImportMap(specifier, importer) {
  const name = toUrl(specifier, importer) ?? specifier;
  for (const prefix of keysFor(scopes, isRemote(importer) ? importer : fileUrl(importer))) {
    const specifiers = /** @type {Specifiers} */ (scopes.get(prefix));
    const [key] = keysFor(specifiers, name);
    if (key === undefined) continue;
    const address = specifiers.get(key);
    const url = address && (key === name ? address : new URL(name.slice(key.length), address).href);
    if (url && url.startsWith(address)) return url;
    throw new TypeError(`Failed to resolve module specifier "${specifier}": the import map blocks it.`);
  }
  return undefined;
}

module.exports = { addImportMap, applyImportMap };
