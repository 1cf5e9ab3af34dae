// The addresses that the page has had. They differ only after its file's name, as those of a file: URL must.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#session-history-entries
'use strict';

const { fileUrl } = require('./environment.js');
const { scope } = require('./scope.js');

/**
 * It is plain JSON, so that it can outlast a reload.
 * @typedef {object} Entry
 * @property {string} query with its "?", or empty
 * @property {string} fragment with its "#", or empty
 * @property {number[] | null} state serialized
 * @property {string} scrollRestoration
 * @property {number[]} scroll as it was when the page left this entry
 */

const baseAddress = fileUrl(scope.path);

/** @type {(href: string) => {base: string, query: string, fragment: string}} */
function splitAddress(href) {
  const [, base, query, fragment] = /** @type {string[]} */ (/^([^?#]*)([^#]*)(.*)$/s.exec(href));
  return { base, query, fragment };
}

/** @type {(href: string, state?: number[] | null, scrollRestoration?: string) => Entry} */
function newEntry(href, state = null, scrollRestoration = 'auto') {
  const { query, fragment } = splitAddress(href);
  return { query, fragment, state, scrollRestoration, scroll: [0, 0] };
}

function firstAddress() {
  const query = core.isWindow ? core.pageQuery() : '';
  return query ? new (require('../../host/js/url.js').URL)(baseAddress + query).href : baseAddress;
}

/** @type {{entries: Entry[], index: number}} */
const session = scope.kept.session ?? { entries: [newEntry(firstAddress())], index: 0 };

const currentEntry = () => session.entries[session.index];

function address() {
  const { query, fragment } = currentEntry();
  return baseAddress + query + fragment;
}

module.exports = { baseAddress, session, splitAddress, newEntry, currentEntry, address };
