// Scripts and style sheets from the network. The path of such a source is its URL.
'use strict';

const { scope } = require('./scope.js');

/** @typedef {import('../../host/js/network.js').Reply} Reply */

const network = () => require('../../host/js/network.js');

/** @param {string} path that of a source */
const isRemote = (path) => /^https?:/i.test(path);

/**
 * The absolute URL, if it is on the network. One that starts with // is taken for https.
 * @type {(url: string, base?: string) => string | null} `base` is the path of a source.
 */
function remoteUrl(url, base = scope.path) {
  if (!isRemote(base) && !/^\s*(https?:|\/\/)/i.test(url)) return null;
  const { URL } = require('../../host/js/url.js');
  const from = isRemote(base) ? base : /^\s*\//.test(url) ? 'https://localhost/' : undefined;
  const href = URL.canParse(url, from) ? new URL(url, from).href : '';
  return isRemote(href) ? href : null;
}

/** @type {Map<string, Reply | Error>} What has been downloaded ahead, by the URL that was asked for. */
const ahead = new Map();
/** @type {Map<string, string>} The paths of those that have been read, likewise. */
const paths = new Map();

/** @type {(reply: Reply | Error) => Uint8Array} Throws unless it is a success. */
function bodyOf(reply) {
  if (reply instanceof Error) throw reply;
  if (reply.status < 200 || reply.status > 299) throw new TypeError(`${reply.url} answered with status ${reply.status}.`);
  return reply.bytes;
}

/** @type {(urls: string[], done: () => void) => void} It is called in a task, or at once if there is nothing to wait for. */
function downloadAhead(urls, done) {
  let awaited = 1;
  const settle = () => --awaited || done();
  for (const url of new Set(urls.filter((one) => !paths.has(one) && !ahead.has(one)))) {
    try {
      network().send({ url, method: 'GET' }, (/** @type {Reply | Error} */ outcome) => {
        ahead.set(url, outcome);
        settle();
      });
      awaited++;
    } catch (refusal) {
      ahead.set(url, refusal);
    }
  }
  settle();
}

/**
 * DEVIATION: what was not downloaded ahead blocks the thread, and integrity and the media type are
 * not checked.
 * @type {(url: string) => SourceFile} Throws a TypeError.
 */
function downloadSource(url) {
  const known = paths.get(url);
  if (known) return core.readSource(known);
  const reply = /** @type {Reply} */ (ahead.get(url)) ?? network().sendNow({ url, method: 'GET' });
  ahead.delete(url);
  const source = core.readSource(reply.url, core.sourceText(url, bodyOf(reply)));
  paths.set(url, source[0]);
  return source;
}

/** @type {Hooks['downloadStyleSheet']} */
function downloadStyleSheet(href) {
  try {
    const url = remoteUrl(href);
    if (!url) throw new TypeError(`${href} is not a valid URL.`);
    core.readSource(href, downloadSource(url)[2]);
  } catch (error) {
    core.warn(error.message);
  }
}

module.exports = { isRemote, remoteUrl, bodyOf, downloadAhead, downloadSource, downloadStyleSheet };
