// URL and URLSearchParams: https://url.spec.whatwg.org/
// DEVIATION: GLib splits and resolves by RFC 3986, so an IPv4 address in an odd form, such as
// hexadecimal, stays as it is.
'use strict';

const { showFields } = require('./globals.js');
const { errors, defineInterfaces } = require('./idl.js');

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
/** @type {Record<string, number>} the schemes that have a host, and their default ports */
const SPECIAL = { http: 80, https: 443, ws: 80, wss: 443, ftp: 21, file: -1 };

const UNSAFE_IN_FRAGMENT = /[^!-~]|["<>`]/gu;
const UNSAFE_IN_QUERY = /[^!-~]|["#<>']/gu;
const UNSAFE_IN_PATH = /[^!-~]|["#<>?`{}]/gu;
const UNSAFE_IN_USER = /[^!-~]|["#<>?`{}/:;=@[\\\]^|]/gu;
const UNSAFE_IN_FORM = /[^\w*.\- ]/gu;

/**
 * @param {unknown} text
 * @param {RegExp} unsafe
 */
function percentEncode(text, unsafe) {
  /** @param {number} byte */
  const escaped = (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return `${text}`.replace(unsafe, (character) =>
    Array.from(new Uint8Array(core.encodeUtf8(character)), escaped).join(''),
  );
}

/** @param {string} text */
function formDecode(text) {
  return text
    .replaceAll('+', ' ')
    .replace(/(%[\da-f]{2})+/gi, (run) =>
      core.decodeUtf8(Uint8Array.from(run.slice(1).split('%'), (hex) => parseInt(hex, 16))),
    );
}

/** @param {string} query */
function parseQuery(query) {
  return query
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [name, ...value] = pair.split('=');
      return [formDecode(name), formDecode(value.join('='))];
    });
}

/** @type {(params: URLSearchParams, query: string, onChange: () => void) => void} */
let attach;

class URLSearchParams {
  /** @type {string[][]} */
  #pairs;
  #onChange = () => {};

  static {
    attach = (params, query, onChange) => {
      params.#pairs = parseQuery(query);
      params.#onChange = onChange;
    };
  }

  /** @param {any} [init] */
  constructor(init = '') {
    if (Object(init) !== init) {
      this.#pairs = parseQuery(`${init}`.replace(/^\?/, ''));
      return;
    }
    const pairs = init[Symbol.iterator] ? [...init] : Object.entries(init);
    this.#pairs = pairs.map((pair) => Array.from(pair, String));
    if (this.#pairs.some((pair) => pair.length !== 2)) {
      throw errors.misuse('Each query pair must be an iterable [name, value] tuple', 'ERR_INVALID_TUPLE');
    }
  }

  /**
   * @param {string} name
   * @param {string} [value]
   * @returns {(pair: string[]) => boolean}
   */
  #matching(name, value) {
    return (pair) => pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);
  }

  get size() {
    return this.#pairs.length;
  }

  append(/** @type {string} */ name, /** @type {string} */ value) {
    this.#pairs.push([`${name}`, `${value}`]);
    this.#onChange();
  }

  delete(/** @type {string} */ name, /** @type {string | undefined} */ value) {
    const matches = this.#matching(name, value);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#onChange();
  }

  get(/** @type {string} */ name) {
    return this.#pairs.find(this.#matching(name))?.[1] ?? null;
  }

  getAll(/** @type {string} */ name) {
    return this.#pairs.filter(this.#matching(name)).map((pair) => pair[1]);
  }

  has(/** @type {string} */ name, /** @type {string | undefined} */ value) {
    return this.#pairs.some(this.#matching(name, value));
  }

  set(/** @type {string} */ name, /** @type {string} */ value) {
    const matches = this.#matching(name);
    const first = this.#pairs.findIndex(matches);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#pairs.splice(first < 0 ? this.size : first, 0, [`${name}`, `${value}`]);
    this.#onChange();
  }

  sort() {
    this.#pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
    this.#onChange();
  }

  forEach(/** @type {Function} */ callback, self = undefined) {
    for (const [name, value] of this) callback.call(self, value, name, this);
  }

  *entries() {
    for (let i = 0; i < this.#pairs.length; i++) yield [...this.#pairs[i]];
  }

  *keys() {
    for (const [name] of this) yield name;
  }

  *values() {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    /** @param {string} text */
    const encode = (text) => percentEncode(text, UNSAFE_IN_FORM).replaceAll(' ', '+');
    return this.#pairs.map((pair) => pair.map(encode).join('=')).join('&');
  }

  [INSPECT]() {
    const { inspect } = require('./inspect.js');
    const pairs = this.#pairs.map((pair) => pair.map((text) => inspect(text)).join(' => '));
    return pairs.length > 0 ? `URLSearchParams { ${pairs.join(', ')} }` : 'URLSearchParams {}';
  }
}

/**
 * Forgives what the URL standard does and RFC 3986 does not.
 * @param {string} input
 * @param {string} [base]
 */
function repair(input, base) {
  return input
    .trim()
    .replace(/[\t\n\r]/g, '')
    .replace(/^[^?#]*/, (start) => start.replaceAll('\\', '/').replace(/(?<=^|\/)(\.|%2e){1,2}(?=\/|$)/gi, decodeURIComponent))
    .replace(/^((?:https?|wss?|ftp):)(\/*)/i, (_, scheme, slashes) =>
      slashes.length < 2 && base?.startsWith(scheme.toLowerCase()) ? slashes : `${scheme}//`)
    .replace(/^file:\/\/localhost(?=\/)/i, 'file://');
}

/**
 * GLib would rewrite the escapes that are there already, so they pass through it escaped again.
 * @param {string} text
 * @param {string} [base]
 */
function split(text, base) {
  /** @type {any} */
  const parts = core.parseUrl(text.replaceAll('%', '%25'), base?.replaceAll('%', '%25'));
  if (parts?.[3] === null) parts[5] = parts[5].replaceAll('%20', ' ');
  /** @type {ReturnType<Core['parseUrl']>} */
  const restored = parts?.map((part) => (typeof part === 'string' ? part.replaceAll('%25', '%') : part));
  return restored;
}

/**
 * @param {string} input
 * @param {string} [base] a valid URL
 */
function parse(input, base) {
  const parts = split(repair(input, base), base);
  if (!parts) return undefined;
  const [scheme, user, password, host, port, path, query, fragment] = parts;
  const special = Object.hasOwn(SPECIAL, scheme);
  if (special && scheme !== 'file' && !/^[^\s#%/<>?@\\^|]+$/.test(host ?? '')) return undefined;
  const name = special ? (host ?? '').toLowerCase() : host;
  return {
    scheme,
    user: percentEncode(user ?? '', UNSAFE_IN_USER),
    password: percentEncode(password ?? '', UNSAFE_IN_USER),
    host: name?.includes(':') ? `[${name}]` : name,
    port: port < 0 || port === SPECIAL[scheme] ? '' : String(port),
    path: name === null ? path : percentEncode(path || (special ? '/' : ''), UNSAFE_IN_PATH),
    query: query === null ? '' : `?${percentEncode(query, UNSAFE_IN_QUERY)}`,
    fragment: fragment === null ? '' : `#${percentEncode(fragment, UNSAFE_IN_FRAGMENT)}`,
  };
}

/** @typedef {NonNullable<ReturnType<typeof parse>>} Parts */

/** @param {Parts} parts */
function serialize({ scheme, user, password, host, port, path, query, fragment }) {
  const credentials = user || password ? `${user}${password && ':'}${password}@` : '';
  const authority = host === null ? '' : `//${credentials}${host}${port && ':'}${port}`;
  return `${scheme}:${authority}${path}${query}${fragment}`;
}

/**
 * @param {unknown} input
 * @param {unknown} [base]
 */
function parseOrThrow(input, base) {
  const baseParts = base === undefined ? undefined : parseOrThrow(base);
  /** @type {Parts | undefined} */
  const parts = parse(`${input}`, baseParts && serialize(baseParts));
  if (parts) return parts;
  throw Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input: `${input}` });
}

/**
 * A query or fragment with its mark, or nothing for an empty one.
 * @param {string} mark
 * @param {string} text
 * @param {RegExp} unsafe
 */
function marked(mark, text, unsafe) {
  return text && mark + percentEncode(text.startsWith(mark) ? text.slice(1) : text, unsafe);
}

class URL {
  #parts;
  #params = new URLSearchParams();

  constructor(/** @type {unknown} */ input, /** @type {unknown} */ base = undefined) {
    if (arguments.length === 0) throw errors.misuse('A URL needs an address.', 'ERR_MISSING_ARGS');
    this.#parts = parseOrThrow(input, base);
    this.#attachParams();
  }

  static parse(/** @type {unknown} */ input, /** @type {unknown} */ base = undefined) {
    try {
      return new URL(input, base);
    } catch {
      return null;
    }
  }

  static canParse(/** @type {unknown} */ input, /** @type {unknown} */ base = undefined) {
    return URL.parse(input, base) !== null;
  }

  #attachParams() {
    attach(this.#params, this.#parts.query.slice(1), () => {
      this.#parts.query = this.#params.size > 0 ? `?${this.#params}` : '';
    });
  }

  /**
   * A change that would make the URL invalid is ignored.
   * @param {Partial<Parts>} change
   */
  #update(change) {
    this.#parts = parse(serialize({ ...this.#parts, ...change })) ?? this.#parts;
  }

  get href() {
    return serialize(this.#parts);
  }
  set href(text) {
    this.#parts = parseOrThrow(text);
    this.#attachParams();
  }

  /** @returns {string} */
  get origin() {
    if (this.#parts.scheme === 'blob') return URL.parse(this.pathname)?.origin ?? 'null';
    return SPECIAL[this.#parts.scheme] > 0 ? `${this.protocol}//${this.host}` : 'null';
  }

  get protocol() {
    return `${this.#parts.scheme}:`;
  }
  set protocol(text) {
    this.#update({ scheme: `${text}`.split(':')[0] });
  }

  get username() {
    return this.#parts.user;
  }
  set username(text) {
    this.#update({ user: percentEncode(text, UNSAFE_IN_USER) });
  }

  get password() {
    return this.#parts.password;
  }
  set password(text) {
    this.#update({ password: percentEncode(text, UNSAFE_IN_USER) });
  }

  get host() {
    return this.port ? `${this.hostname}:${this.port}` : this.hostname;
  }
  set host(text) {
    const [, host, port = this.port] = /^([^/?#]*?)(?::(\d+))?(?:[/?#]|$)/.exec(`${text}`) ?? [];
    this.#update({ host, port });
  }

  get hostname() {
    return this.#parts.host ?? '';
  }
  set hostname(text) {
    this.#update({ host: `${text}`.split(/[/?#]/)[0] });
  }

  get port() {
    return this.#parts.port;
  }
  set port(text) {
    this.#update({ port: `${text}` && String(parseInt(text, 10)) });
  }

  get pathname() {
    return this.#parts.path;
  }
  set pathname(text) {
    this.#update({ path: percentEncode(text, UNSAFE_IN_PATH).replace(/^\/?/, '/') });
  }

  get search() {
    return this.#parts.query.length > 1 ? this.#parts.query : '';
  }
  set search(text) {
    this.#parts.query = marked('?', `${text}`, UNSAFE_IN_QUERY);
    this.#attachParams();
  }

  get searchParams() {
    return this.#params;
  }

  get hash() {
    return this.#parts.fragment.length > 1 ? this.#parts.fragment : '';
  }
  set hash(text) {
    this.#parts.fragment = marked('#', `${text}`, UNSAFE_IN_FRAGMENT);
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }
}

defineInterfaces(URL, URLSearchParams);
showFields(URL, 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' '));

module.exports = { URL, URLSearchParams };
