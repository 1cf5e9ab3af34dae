'use strict';
// Builds the page, runs its scripts and fires the events that mark its progress.
// https://html.spec.whatwg.org/multipage/parsing.html#the-end

const { Event, LISTENERS_CHANGED, dispatchTrusted } = require('../../../host/js/events.js');
const { ELEMENT, innerOf, page } = require('./wrapper.js');
const { hasPendingRecords, isObserved } = require('./observer.js');
const mutate = require('./mutate.js');

const progress = { readyState: 'loading', currentScript: null };

/** The scripts that wait for the end of parsing, in order. */
const deferred = [];
/** The load event waits for these: the parser, and each script that is on its way. */
let loadBlockers = 1;
/** @type {any} The element that the parser is in, while one of its scripts runs. */
let insertionPoint = null;

const fire = (target, type, bubbles = false) => dispatchTrusted(target, new Event(type, { bubbles }));
const attribute = (script, name) => core.domAttribute(script.handle, name);

/** 'classic', 'module', or null for what must not run. */
function kindOf(script) {
  const type = (attribute(script, 'type') ?? '').trim().toLowerCase();
  if (type === 'module') return 'module';
  if (/^((text|application)\/(x-)?(java|ecma)script)?$/.test(type)) {
    return attribute(script, 'nomodule') === null ? 'classic' : null;
  }
  if (/importmap|babel|typescript/.test(type)) core.warn(`<script type="${type}"> is not supported.`);
  return null;
}

function execute(script, kind) {
  const outer = progress.currentScript;
  progress.currentScript = kind === 'classic' ? script.node : null;
  const found = core.domRunScript(script.handle, kind === 'module');
  progress.currentScript = outer;
  if (attribute(script, 'src') !== null) fire(script.node, found ? 'load' : 'error');
}

const nameOf = (script) => attribute(script, 'src') ?? '<script>';

function executeSoon(script, kind) {
  loadBlockers++;
  core.queueTask('script', () => {
    execute(script, kind);
    unblockLoad();
  }, nameOf(script));
}

/** Scripts from createElement that have yet to enter the document. Those of innerHTML never run. */
const unstarted = new Set();

mutate.reactions.scriptsMayRun = () => {
  if (unstarted.size === 0) return;
  for (const script of unstarted) {
    if (!core.domIsConnected(script.handle)) continue;
    const isInline = attribute(script, 'src') === null;
    const kind = isInline && !core.domText(script.handle) ? null : kindOf(script);
    if (!kind) continue;
    unstarted.delete(script);
    if (isInline && kind === 'classic') execute(script, kind);
    else executeSoon(script, kind);
  }
};

/** The parser lets observers hear of what it has built at the end of each script element. */
function deliverParserMutations() {
  if (hasPendingRecords() && !progress.currentScript) core.invoke(function parser() {}, null);
}

function prepareParsedScript(script) {
  deliverParserMutations();
  const kind = kindOf(script);
  if (!kind) return;
  const canWait = kind === 'module' || attribute(script, 'src') !== null;
  if (canWait && attribute(script, 'async') !== null) {
    executeSoon(script, kind);
  } else if (kind === 'module' || (canWait && attribute(script, 'defer') !== null)) {
    deferred.push(() => execute(script, kind));
  } else {
    const outer = insertionPoint;
    insertionPoint = script.parent;
    execute(script, kind);
    insertionPoint = outer;
  }
}

/** Moves parsed nodes into `parent` a piece at a time, so a script sees only what precedes it. */
function feed(parent, nodes) {
  for (const node of nodes.map(innerOf)) {
    mutate.remove(node, false);
    const goesInPieces = node.type === ELEMENT && node.name !== 'script' &&
      (isObserved(parent) || core.domQuery(node.handle, 'script'));
    const children = goesInPieces ? mutate.childrenOf(node) : [];
    for (const child of children) mutate.remove(innerOf(child), false);
    mutate.insert(parent, node, null, false);
    if (node.name === 'script') prepareParsedScript(node);
    feed(node, children);
  }
}

let writeHasReopened = false;

/** DEVIATION: each call is parsed alone, and a late one empties the body, not the whole page. */
function write(html) {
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
  fire(globalThis, 'load');
  fire(globalThis, 'pageshow');
  page.document.querySelector('[autofocus]')?.focus();
  core.domLoaded();
}

function unblockLoad() {
  if (--loadBlockers === 0 && progress.readyState !== 'complete') finishLoading();
}

function finishParsing() {
  setReadyState('interactive');
  for (const run of deferred.splice(0)) run();
  fire(page.document, 'DOMContentLoaded', true);
  unblockLoad();
}

let isEndAwaited = false;

function noticeListeners(target) {
  const earlier = target[LISTENERS_CHANGED];
  const value = (type, count) => {
    isEndAwaited ||= ['readystatechange', 'DOMContentLoaded', 'load', 'pageshow'].includes(type);
    earlier?.call(target, type, count);
  };
  Object.defineProperty(target, LISTENERS_CHANGED, { value, configurable: true });
}

/** A script that is the whole page. Its element stays out of the body, which starts empty. */
function runBareScript() {
  const script = core.domCreate(ELEMENT, 'script');
  script.src = encodeURIComponent(core.domMainPath().replace(/.*\//, ''));
  insertionPoint = innerOf(page.document.body);
  progress.currentScript = script;
  core.domRunMain(false);
  progress.currentScript = insertionPoint = null;
}

core.hooks.loadDocument = (isHtml, isModule) => {
  [page.document, globalThis].forEach(noticeListeners);
  feed(innerOf(page.document), mutate.childrenOf(innerOf(core.domParsePage(isHtml))));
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
};

module.exports = { progress, write, runWhenInserted: (script) => unstarted.add(script) };
