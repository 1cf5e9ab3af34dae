// Navigation within the page: fragments, pushState, and going back and forward.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface
'use strict';

const { errors, defineInterfaces, BY_HOST, requireHost, toText, domError } = require('../../host/js/idl.js');
const { showFields } = require('../../host/js/globals.js');
const { pack, unpack } = require('../../host/js/clone.js');
const { ANY_OR_NULL, eventClass } = require('../../host/js/event.js');
const { URL } = require('./blob.js');
const { showFragment, markTarget, percentDecode } = require('./dom/fragment.js');
const { scrollElement } = require('./dom/geometry.js');
const { progress } = require('./dom/loading.js');
const { page } = require('./dom/wrapper.js');
const { Event, dispatchTrusted } = require('./events.js');
const { ROUND_TRIP_MS } = require('./messaging.js');
const { reload } = require('./reload.js');
const { baseAddress, session, splitAddress, newEntry, currentEntry, address } = require('./session.js');

/** Chromium's. Past it, the oldest entry goes. */
const MOST_ENTRIES = 50;

const PopStateEvent = eventClass('PopStateEvent', Event, { state: ANY_OR_NULL });
const HashChangeEvent = eventClass('HashChangeEvent', Event, { oldURL: [toText, ''], newURL: [toText, ''] });

/** A link may leave a character of the file's name unescaped. @param {string} base */
const isThisFile = (base) => percentDecode(base) === percentDecode(baseAddress);

/** @param {unknown} value */
const serialize = (value) => [...new Uint8Array(core.serialize(pack(value, [])[0]))];

/** @type {{bytes?: number[] | null, value?: unknown}} `history.state` is one object until the state is another. */
let revived = {};

function currentState() {
  const bytes = currentEntry().state;
  if (revived.bytes !== bytes) revived = { bytes, value: bytes && unpack(core.deserialize(Uint8Array.from(bytes).buffer), []) };
  return revived.value;
}

/** @param {number} index */
function moveTo(index) {
  currentEntry().scroll = core.domViewportScroll();
  session.index = index;
}

/** @type {(href: string, state: number[] | null, replaces: boolean) => void} */
function addEntry(href, state, replaces) {
  const { entries } = session;
  const entry = newEntry(href, state, currentEntry().scrollRestoration);
  if (!replaces) {
    moveTo(session.index + 1);
    entries.length = session.index;
  }
  entries[session.index] = entry;
  if (entries.length <= MOST_ENTRIES) return;
  entries.shift();
  session.index--;
}

/** The page has come from `oldURL` to the current entry. @type {(oldURL: string, scroll: () => void) => void} */
function arrive(oldURL, scroll) {
  const newURL = address();
  // It is queued first, so that it stays ahead of one that a `popstate` listener causes.
  if (splitAddress(oldURL).fragment !== splitAddress(newURL).fragment) {
    core.queueTask('event', () => dispatchTrusted(globalThis, new HashChangeEvent('hashchange', { oldURL, newURL })), 'hashchange');
  }
  dispatchTrusted(globalThis, new PopStateEvent('popstate', { state: currentState() }));
  scroll();
}

/**
 * False, with nothing done, if `href` is another page.
 * @type {(href: string, replaces?: boolean) => boolean}
 */
function navigate(href, replaces = false) {
  const { base, query, fragment } = splitAddress(href);
  if (!isThisFile(base) || query !== currentEntry().query) return false;
  if (fragment) {
    const oldURL = address();
    addEntry(href, href === oldURL ? currentEntry().state : null, replaces || href === oldURL || !progress.isCompletelyLoaded);
    arrive(oldURL, () => showFragment(currentEntry().fragment));
  } else {
    reload(() => addEntry(href, null, replaces || href === address()));
  }
  return true;
}

/** @param {number} distance */
function traverse(distance) {
  const entry = session.entries[session.index + distance];
  if (!entry) return;
  const oldURL = address();
  moveTo(session.index + distance);
  arrive(oldURL, () => {
    markTarget(currentEntry().fragment);
    if (entry.scrollRestoration === 'auto') scrollElement(page.document.documentElement, entry.scroll, false, 'history');
  });
}

/** @param {number} distance */
function go(distance) {
  if (distance === 0) reload();
  else core.queueTask('task', () => traverse(distance), 'history.go', ROUND_TRIP_MS);
}

/** @type {(caller: 'pushState' | 'replaceState', args: unknown[]) => void} */
function putState(caller, args) {
  if (args.length < 2) throw errors.missing(caller, 'state', 'title');
  const state = serialize(args[0]);
  const url = `${args[2] ?? ''}` || address();
  const href = URL.canParse(url, address()) ? new URL(url, address()).href : '';
  if (!isThisFile(splitAddress(href).base)) {
    const reason = `the page is a file, so only its query and its fragment can change, and '${url}' changes more`;
    throw domError(`Failed to execute '${caller}' on 'History': ${reason}.`, 'SecurityError');
  }
  addEntry(href, state, caller === 'replaceState');
}

class History {
  /** @param {unknown} [key] */
  constructor(key = undefined) { requireHost(key); }

  get length() { return session.entries.length; }
  get state() { return currentState(); }
  get scrollRestoration() { return currentEntry().scrollRestoration; }
  set scrollRestoration(mode) { if (['auto', 'manual'].includes(`${mode}`)) currentEntry().scrollRestoration = `${mode}`; }

  go(distance = 0) { go(distance | 0); }
  back() { go(-1); }
  forward() { go(1); }
  pushState(/** @type {unknown[]} */ ...args) { putState('pushState', args); }
  replaceState(/** @type {unknown[]} */ ...args) { putState('replaceState', args); }
}
defineInterfaces(History);
showFields(History, ['length', 'scrollRestoration', 'state']);

module.exports = { History, history: new History(BY_HOST), PopStateEvent, HashChangeEvent, navigate };
