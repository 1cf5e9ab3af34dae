// Requests, which the app carries out. Each redirect is a new request, and so is held to the list.
'use strict';

const { URL } = require('./url.js');

/**
 * @typedef {[name: string, value: string][]} HeaderList
 * @typedef {object} Asked
 * @property {string} url
 * @property {string} method
 * @property {HeaderList} [headers]
 * @property {Uint8Array | null} [body]
 * @property {string} [redirect] as fetch has it
 * @property {boolean} [isRaw] as Node's http: no header is added, and nothing is decompressed
 * @property {boolean} [redirected]
 * @property {(asked: Asked, done: (outcome: Reply | Error) => void) => (() => void) | null} [shortcut]
 *   May carry a request in place of the app, and then gives what aborts it.
 * @typedef {object} Reply
 * @property {string} url
 * @property {number} status
 * @property {string} statusText
 * @property {HeaderList} headers
 * @property {Uint8Array} bytes
 * @property {Promise<Uint8Array>} [laterBytes] in their place, if the body is still on its way
 * @property {boolean} [redirected]
 */

const MOST_REDIRECTS = 20;
const NOTHING = new Uint8Array();
/** @type {HeaderList} Some servers refuse a request that names no agent. */
const USUAL_HEADERS = [['accept', '*/*'], ['user-agent', 'loopscope']];

/** @type {(code: string, message: string) => TypeError} `code` is what Node would call the cause. */
const failure = (code, message) => Object.assign(new TypeError(message), { code });

/** @type {(headers: HeaderList, name: string) => string | null} */
function headerIn(headers, name) {
  const values = headers.filter(([key]) => key.toLowerCase() === name).map(([, value]) => value);
  return values.length ? values.join(', ') : null;
}

/** @type {(asked: Asked) => RequestParts} */
function partsOf({ url, method, headers = [], body, isRaw }) {
  const usual = isRaw ? [] : USUAL_HEADERS.filter(([name]) => headerIn(headers, name) === null);
  const lines = [...headers, ...usual].map(([name, value]) => `${name}: ${value}`);
  return [method, url.replace(/#.*/s, ''), lines.join('\n'), !isRaw, body ?? NOTHING];
}

/** @type {(asked: Asked, parts: ReplyParts) => Reply} */
function replyOf({ url, redirected }, [status, statusText, lines, body]) {
  if (!status) throw failure(statusText, lines);
  /** @type {HeaderList} */
  const headers = lines.split('\n').filter(Boolean).map((line) => [line.slice(0, line.indexOf(':')), line.slice(line.indexOf(':') + 1).trim()]);
  return { url: url.replace(/#.*/s, ''), status, statusText, headers, bytes: new Uint8Array(body), redirected };
}

/**
 * https://fetch.spec.whatwg.org/#http-redirect-fetch
 * @type {(asked: Asked, reply: Reply, count: number) => Asked | null} Null if this is the answer.
 */
function redirectOf(asked, { status, headers: given }, count) {
  const location = headerIn(given, 'location');
  if (![301, 302, 303, 307, 308].includes(status) || location === null || asked.redirect === 'manual') return null;
  if (asked.redirect === 'error') throw failure('EPROTO', `${asked.url} redirects, which the request forbids.`);
  if (count === MOST_REDIRECTS) throw failure('ELOOP', `${asked.url} redirects more than ${MOST_REDIRECTS} times.`);
  if (!URL.canParse(location, asked.url)) throw failure('EPROTO', `${asked.url} redirects to a URL that is not valid.`);
  const url = new URL(location, asked.url);
  const becomesGet = status === 303 ? asked.method !== 'HEAD' : status < 303 && asked.method === 'POST';
  const staysAtOrigin = url.origin === new URL(asked.url).origin;
  const headers = asked.headers?.filter(([name]) =>
    !(becomesGet && /^content-/i.test(name)) && (staysAtOrigin || !/^(authorization|cookie)$/i.test(name)));
  return { ...asked, url: url.href, headers, redirected: true, ...(becomesGet && { method: 'GET', body: null }) };
}

/** @type {<T>(call: () => T) => T} */
function unlessRefused(call) {
  try {
    return call();
  } catch (error) {
    // A program that catches the error would otherwise hide what to do about it.
    core.warn(error.message);
    throw failure('ERR_ACCESS_DENIED', error.message);
  }
}

/** @type {(asked: Asked) => string} What the trace calls its task: short enough for a chip. */
function nameOf({ method, url }) {
  if (!method) return `lookup ${url}`;
  const { hostname, pathname } = new URL(url);
  return `${method} ${pathname.match(/\/[^/]+(?=\/*$)/)?.[0] ?? hostname}`;
}

/**
 * Throws if it may not be sent. Otherwise `done` gets the reply or the failure, in a task. With no
 * method, the URL is a name to look up.
 * @type {(first: Asked, done: (outcome: Reply | TypeError) => void) => () => void} Gives what aborts it.
 */
function send(first, done) {
  /** @type {() => void} */
  let abort;
  let isAborted = false;
  /** @type {(asked: Asked, count: number) => void} */
  const start = (asked, count) => {
    const arrive = (/** @type {ReplyParts | Reply | Error} */ answer) => {
      if (isAborted) return;
      let outcome;
      try {
        outcome = Array.isArray(answer) ? replyOf(asked, answer) : answer;
        const next = !(outcome instanceof Error) && redirectOf(asked, outcome, count);
        if (next) return start(next, count + 1);
      } catch (error) {
        outcome = error;
      }
      done(outcome);
    };
    const throughApp = () => {
      const handle = unlessRefused(() => core.startRequest(...partsOf(asked), arrive, nameOf(asked)));
      return () => core.abortRequest(handle);
    };
    abort = asked.shortcut?.(asked, arrive) ?? throughApp();
  };
  start(first, 0);
  return () => {
    isAborted = true;
    abort();
  };
}

/** @type {typeof send} The same, but `done` hears of a refusal too. */
function sendOrFail(asked, done) {
  try {
    return send(asked, done);
  } catch (refusal) {
    let isAborted = false;
    const refused = () => isAborted || done(refusal);
    core.queueTask('io', refused, 'refused');
    return () => void (isAborted = true);
  }
}

/** @type {(asked: Asked, count?: number) => Reply} Blocks the thread. Throws a failure. */
function sendNow(asked, count = 0) {
  const reply = replyOf(asked, unlessRefused(() => core.requestNow(...partsOf(asked))));
  const next = redirectOf(asked, reply, count);
  return next ? sendNow(next, count + 1) : reply;
}

module.exports = { send, sendOrFail, sendNow };
