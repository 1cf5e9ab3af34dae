'use strict';
// Builds the page, starts its scripts and fires the events that mark its progress.
// https://html.spec.whatwg.org/multipage/parsing.html#the-end

const { eventClass } = require('../../../host/js/event.js');
const { Event, LISTENER_ADDED, dispatchTrusted, dispatchForDocument } = require('../events.js');
const { currentEntry } = require('../session.js');
const { ELEMENT, innerOf, page } = require('./wrapper.js');
const { hasPendingRecords, isObserved } = require('./observer.js');
const mutate = require('./mutate.js');
const { running, loadEvent, isJavaScript, prepare } = require('./scripts.js');

const PageTransitionEvent = eventClass('PageTransitionEvent', Event, { persisted: [Boolean, false] });

const progress = { readyState: 'loading', isCompletelyLoaded: false };

/** The scripts that wait for the end of parsing, in order. */
const deferred = [];
/** The load event waits for these: the parser, and each script that is on its way. */
let loadBlockers = 1;
/** @type {any} The element that the parser is in, while one of its scripts runs. */
let insertionPoint = null;
/** @type {(() => void)[]} A written script with a `src` waits for its writer to end, and so does the markup after it. */
let written = [];

const fire = (target, type, bubbles = false) => dispatchTrusted(target, new Event(type, { bubbles }));

/** The parser lets observers hear of what it has built at the end of each script element. */
function deliverParserMutations() {
  if (hasPendingRecords() && !running.currentScript) core.invoke(function parser() {}, null);
}

function prepareParsedScript(script) {
  deliverParserMutations();
  // A browser that runs scripts reads what is inside a <noscript> as text.
  if (core.domClosest(script.handle, 'noscript', true)) return;
  const run = prepare(script, (later) => deferred.push(later));
  if (!run) return;
  const { parent } = script;
  if (insertionPoint && script.node.hasAttribute('src')) written.push(() => runAt(parent, run));
  else runAt(parent, run);
}

/** Runs a script whose writes go into `parent`, and then the scripts that it has written. */
function runAt(parent, run) {
  const outer = { insertionPoint, written };
  [insertionPoint, written] = [parent, []];
  run();
  const waiting = written;
  ({ insertionPoint, written } = outer);
  if (insertionPoint) written.push(...waiting);
  else for (const next of waiting) next();
}

/** Moves parsed nodes into `parent` a piece at a time, so a script sees only what precedes it. */
function feed(parent, nodes) {
  for (const node of nodes.map(innerOf)) {
    if (written.length) {
      written.push(() => feed(parent, [node.node]));
      continue;
    }
    mutate.remove(node, false);
    const goesInPieces = node.type === ELEMENT && (isObserved(parent) || core.domQuery(node.handle, 'script') ||
      mutate.reactions.custom?.holdsDefined(node));
    const children = goesInPieces ? mutate.childrenOf(node) : [];
    for (const child of children) mutate.remove(innerOf(child), false);
    mutate.insert(parent, node, null, false);
    feed(node, children);
    // Taking its options out has passed the selection from one to the next.
    if (node.name === 'select' && goesInPieces) core.domReset(node.handle);
    if (node.name === 'script') prepareParsedScript(node);
  }
}

let writeHasReopened = false;

/** DEVIATION: each call is parsed alone, and a late one empties the body, not the whole page. */
function write(html) {
  if (!insertionPoint && running.forbidsWrites) {
    core.warn('document.write does nothing in a module, or in a script that the parser does not wait for.');
    return;
  }
  const body = mutate.innerOrNull(page.document.body);
  const parent = insertionPoint ?? body;
  if (!insertionPoint && !writeHasReopened && progress.readyState === 'complete') {
    writeHasReopened = true;
    mutate.replaceAll(body, null);
  }
  if (parent.name === 'head') core.warn('document.write in <head> is not supported: nothing shows.');
  feed(parent, mutate.childrenOf(mutate.parseHtml(parent, html)));
}

function setReadyState(state) {
  progress.readyState = state;
  fire(page.document, 'readystatechange');
}

function finishLoading() {
  setReadyState('complete');
  dispatchForDocument(new Event('load'), page.document);
  dispatchForDocument(new PageTransitionEvent('pageshow', { bubbles: true, cancelable: true }), page.document);
  progress.isCompletelyLoaded = true;
  page.document.querySelector('[autofocus]')?.focus();
  core.domLoaded();
}

loadEvent.block = () => void loadBlockers++;
loadEvent.unblock = () => {
  if (--loadBlockers === 0 && progress.readyState !== 'complete') finishLoading();
};

function finishParsing() {
  setReadyState('interactive');
  for (const run of deferred.splice(0)) run();
  fire(page.document, 'DOMContentLoaded', true);
  const { fragment } = currentEntry();
  if (fragment) require('./fragment.js').showFragment(fragment);
  loadEvent.unblock();
}

let isEndAwaited = false;

function noticeListeners(target) {
  const value = (type) => {
    isEndAwaited ||= ['readystatechange', 'DOMContentLoaded', 'load', 'pageshow'].includes(type);
  };
  Object.defineProperty(target, LISTENER_ADDED, { value });
}

/** A script that is the whole page. Its element stays out of the body, which starts empty. */
function runBareScript() {
  const script = core.domCreate(ELEMENT, 'script');
  script.src = encodeURIComponent(core.domMainPath().replace(/.*\//, ''));
  runAt(innerOf(page.document.body), () => {
    running.currentScript = script;
    core.domRunMain(false);
    running.currentScript = null;
  });
}

function build(parsed, isHtml, isModule) {
  [page.document, globalThis].forEach(noticeListeners);
  feed(innerOf(page.document), mutate.childrenOf(parsed));
  if (isModule) {
    deferred.push(() => core.domRunMain(true));
  } else if (!isHtml) {
    runBareScript();
  }
  // Chromium ends parsing in a task of its own, behind timers that are due. Where no script would
  // notice, that task would only clutter the queue of every snippet.
  if (deferred.length && !isModule) core.queueTask('script', finishParsing, 'deferred scripts');
  else if (isEndAwaited) core.queueTask('event', finishParsing, 'DOMContentLoaded');
  else finishParsing();
}

/** DEVIATION: the whole page waits for these, so that no download passes for a freeze. */
const AWAITED = 'script[src*="//"]:not([async], [nomodule]), link[rel~="stylesheet"][href*="//"]';

core.hooks.loadDocument = (isHtml, isModule) => {
  const parsed = innerOf(core.domParsePage(isHtml));
  const awaited = isHtml ? core.domQueryAll(parsed.handle, AWAITED) : [];
  if (!awaited.length) return build(parsed, isHtml, isModule);
  const { remoteUrl, downloadAhead } = require('../downloads.js');
  const urls = awaited.filter((one) => one.localName === 'link' || isJavaScript(innerOf(one)))
    .map((one) => remoteUrl(one.getAttribute('src') ?? one.getAttribute('href'))).filter(Boolean);
  let hasWaited = false;
  const begin = () => build(parsed, isHtml, isModule);
  downloadAhead(urls, () => (hasWaited ? core.queueTask('script', begin, core.domMainPath().replace(/.*\//, '')) : begin()));
  hasWaited = true;
};

module.exports = { PageTransitionEvent, progress, write };
