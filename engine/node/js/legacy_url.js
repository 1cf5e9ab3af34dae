// url.parse and its relatives, which are older than the URL standard and more lenient.
'use strict';

const { URL } = require('../../host/js/url.js');
const { checkType, coded, wrongType } = require('./errors.js');
const { warnsOfUrlParse } = require('./version.js');

const querystring = () => require('./querystring.js');
const HAS_SLASHES = /^(https?|ftp|gopher|file|wss?):$/;

/** @param {string} character */
const escaped = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

class Url {
  constructor() {
    for (const name of 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ')) this[name] = null;
  }

  format() { return format(this); }
  /** @param {string} relative */
  resolve(relative) { return resolve(format(this), relative); }
}

/** @type {(url: any, authority: string, input: string) => void} */
function readAuthority(url, authority, input) {
  const [, auth, name, port] = /** @type {string[]} */ (/^(?:(.*)@)?(.*?)(?::(\d*))?$/s.exec(authority));
  const isBracketed = /^\[.*]$/.test(name);
  if (!isBracketed && /[:[\]]/.test(name)) throw Object.assign(coded(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input });
  const ascii = /[^\0-\x7f]/.test(name) ? new URL(`http://${name}`).hostname : name.toLowerCase();
  url.auth = auth === undefined ? null : decodeURIComponent(auth);
  url.port = port || null;
  url.host = port ? `${ascii}:${port}` : ascii;
  url.hostname = isBracketed ? ascii.slice(1, -1) : ascii;
}

let hasWarned = false;

function warnOfDeprecation() {
  if (hasWarned || !warnsOfUrlParse || core.originOf(new Error())[3].includes('/node_modules/')) return;
  hasWarned = true;
  require('./process.js').process.emitWarning(
    '`url.parse()` behavior is not standardized and prone to errors that have security implications. Use the WHATWG URL API ' +
    'instead. CVEs are not issued for `url.parse()` vulnerabilities.', 'DeprecationWarning', 'DEP0169');
}

/** @type {(input: any, readsQuery?: boolean, slashesBeginHost?: boolean) => any} */
function read(input, readsQuery, slashesBeginHost) {
  if (input instanceof Url) return input;
  checkType(input, 'string', 'url');
  /** @type {any} */
  const url = new Url();
  let rest = input.replace(/^[\0- ]+|[\0- ]+$/g, '').replace(/^[^?#]*/, (/** @type {string} */ start) => start.replaceAll('\\', '/'));
  url.protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  rest = rest.slice(url.protocol?.length);
  const isScript = url.protocol === 'javascript:';
  if (!isScript && rest.startsWith('//') && (url.protocol || slashesBeginHost || /^\/\/[^@/]+@[^@/]/.test(rest))) {
    url.slashes = true;
    rest = rest.slice(2);
  }
  if (url.slashes || (url.protocol && !isScript && !HAS_SLASHES.test(url.protocol))) {
    const authority = /^(?:[^/?#]*@)?[^/?# "%';<>\\^`{|}]*/.exec(rest)?.[0] ?? '';
    readAuthority(url, authority, input);
    rest = rest.slice(authority.length);
  }
  if (!isScript) rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, escaped);
  const [, pathname, search = null, hash = null] = /** @type {string[]} */ (/^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(rest));
  const query = search?.slice(1) ?? null;
  Object.assign(url, { hash, search, query: readsQuery ? querystring().parse(query ?? '') : query });
  url.pathname = pathname || (url.hostname && HAS_SLASHES.test(url.protocol) ? '/' : null);
  url.path = `${url.pathname ?? ''}${search ?? ''}` || null;
  url.href = format(url);
  return url;
}

/** @type {typeof read} */
function parse(input, readsQuery, slashesBeginHost) {
  warnOfDeprecation();
  return read(input, readsQuery, slashesBeginHost);
}

/** @type {(text: unknown, mark: string) => string} */
const after = (text, mark) => (!text || `${text}`.startsWith(mark) ? `${text || ''}` : `${mark}${text}`);

/** @type {(url: any) => string} */
function format(url) {
  if (typeof url === 'string') return read(url).href;
  if (url instanceof URL) return url.href;
  if (typeof url !== 'object' || !url) throw wrongType('urlObject', 'of type object or string', url);
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ':') : '';
  const name = url.host || (url.hostname && `${url.hostname.replace(/^[^[]*:.*/, '[$&]')}${after(url.port, ':')}`);
  const host = name ? `${url.auth ? `${encodeURIComponent(url.auth).replaceAll('%3A', ':')}@` : ''}${name}` : '';
  const hasSlashes = url.slashes || (HAS_SLASHES.test(protocol) && host);
  const pathname = `${url.pathname || ''}`.replace(/[#?]/g, escaped);
  const search = url.search || (url.query && typeof url.query === 'object' && querystring().stringify(url.query));
  const place = hasSlashes ? `//${host}${after(pathname, '/')}` : `${protocol === 'file:' ? '//' : host}${pathname}`;
  return `${protocol}${place}${after(search, '?').replaceAll('#', '%23')}${after(url.hash, '#')}`;
}

/** @type {(from: string, to: string) => string} By the standard's rules, from a base that may be only a path. */
function resolve(from, to) {
  const url = new URL(to, new URL(from, 'relative:/'));
  if (url.protocol !== 'relative:') return url.href;
  return url.href.slice(from.startsWith('/') || to.startsWith('/') ? 'relative:'.length : 'relative:/'.length);
}

module.exports = { Url, format, parse, resolve };
