'use strict';
// When and how a script element runs.
// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element

const { Event, dispatchTrusted } = require('../events.js');
const { TEXT, ELEMENT, FRAGMENT, innerOf } = require('./wrapper.js');
const mutate = require('./mutate.js');

const JAVASCRIPT =
  /^((text|application)\/(x-)?(java|ecma)script|text\/(javascript1\.[0-5]|jscript|livescript))$/;

const running = {
  /** @type {any} */
  currentScript: null,
  /** A script that was loaded, or a module, may not wipe the page with document.write. */
  forbidsWrites: false,
};
/** Filled in by loading.js: the load event waits for each script that is on its way. */
const loadEvent = { block() {}, unblock() {} };

/** @type {WeakSet<object>} Scripts that have not started. Those of innerHTML count as started. */
const unstarted = new WeakSet();
let anyWasUnstarted = false;
/** @type {WeakSet<object>} Scripts whose `async` is true without the attribute. */
const forcedAsync = new WeakSet();

const attribute = (script, name) => core.domAttribute(script.handle, name);
const trimmed = (text) => text.replace(/^[ \t\n\f\r]+|[ \t\n\f\r]+$/g, '').toLowerCase();

/** The text of its own text nodes, and not that of deeper ones. */
const textOf = (script) =>
  mutate.childrenOf(script).map(innerOf).map(({ type, handle }) => (type === TEXT ? core.domText(handle) : '')).join('');

function markUnstarted(script) {
  anyWasUnstarted = true;
  unstarted.add(script);
  if (attribute(script, 'async') === null) forcedAsync.add(script);
}

/** The extension for a type such as text/babel. Babel finds its own blocks, once the page has loaded it. */
function compiledAs(script) {
  const type = trimmed(attribute(script, 'type') ?? '');
  return type.startsWith('text/') && !('Babel' in globalThis) ? require('../../../host/js/modules/script_types.js').get(type) : undefined;
}

/** 'classic', 'module', 'importmap', or null for a block of data. */
function kindOf(script) {
  const written = attribute(script, 'type');
  const language = attribute(script, 'language');
  if (written === '' || (written === null && !language)) return 'classic';
  const type = written === null ? `text/${language}`.toLowerCase() : trimmed(written);
  if (JAVASCRIPT.test(type)) return 'classic';
  if (type === 'module' || type === 'importmap') return type;
  if (compiledAs(script)) return trimmed(attribute(script, 'data-type') ?? '') === 'module' ? 'module' : 'classic';
  return null;
}

const isJavaScript = (script) => ['classic', 'module'].includes(kindOf(script) ?? '') && !compiledAs(script);

/** The attributes that keep a classic script from running. */
function isExcluded(script) {
  const [target, event] = ['for', 'event'].map((name) => attribute(script, name));
  return attribute(script, 'nomodule') !== null ||
    (target !== null && event !== null && !(trimmed(target) === 'window' && /^onload(\(\))?$/.test(trimmed(event))));
}

/** What core.runScript needs, or null if it cannot be had. */
function fetchSource(script, isModule, isInMarkup) {
  const url = attribute(script, 'src');
  const line = isInMarkup && core.domLine(script.handle);
  const extension = compiledAs(script);
  if (url === null && line && !extension) return { path: core.domMainPath(), line, text: core.domText(script.handle) };
  const { readScript, addInlineScript } = require('../modules.js');
  try {
    if (url !== null && !trimmed(url)) throw new TypeError('The src of a script is empty.');
    const read = () => (url === null ? addInlineScript(textOf(script), isModule) : readScript(url.trim(), '', isModule));
    const isTranslated = extension || (url !== null && !isModule && core.needsTranslation(url) && !/^(\w+:|\/\/)/.test(url));
    const [path, , text] = isTranslated
      ? require('./translated_scripts.js').addTranslatedScript(url, textOf(script), line || 1, { extension, isClassic: !isModule })
      : read();
    return { path, line: 1, text };
  } catch (error) {
    core.warn(error.message);
    return null;
  }
}

/** https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element */
function execute(script, source, isModule, isExternal) {
  const outer = { ...running };
  running.currentScript = isModule ? null : script.node;
  running.forbidsWrites ||= isModule || isExternal;
  let isLoaded = source !== null;
  if (isLoaded && isModule) isLoaded = require('../modules.js').runModule(source);
  else if (isLoaded) core.runScript(source.path, source.line, source.text, false);
  Object.assign(running, outer);
  if (isExternal || !isLoaded) dispatchTrusted(script.node, new Event(isLoaded ? 'load' : 'error'));
}

function runOnceDownloaded(script, isModule, url) {
  loadEvent.block();
  require('../downloads.js').downloadAhead([url], () => core.queueTask('script', () => {
    execute(script, fetchSource(script, isModule, false), isModule, true);
    loadEvent.unblock();
  }, url));
}

function prepareImportMap(script, isExternal) {
  if (!isExternal) return () => require('../modules.js').addImportMap(textOf(script));
  core.warn('An import map cannot have a src. Write it inside the element.');
  return core.queueTask('event', () => dispatchTrusted(script.node, new Event('error')), 'error');
}

/**
 * Starts a script, if it can start. One that has to wait for no one is left to the caller to run.
 * @param {any} script
 * @param {((run: () => void) => void) | null} defer the parser's: runs it at the end of parsing
 * @returns {(() => void) | void}
 */
function prepare(script, defer) {
  const url = attribute(script, 'src');
  const isExternal = url !== null;
  const hasText = () => (defer ? core.domText(script.handle) : textOf(script)) !== '';
  const kind = (isExternal || hasText()) && core.domIsConnected(script.handle) ? kindOf(script) : null;
  if (!kind) return defer ? markUnstarted(script) : undefined;
  unstarted.delete(script);
  if (kind === 'importmap') return prepareImportMap(script, isExternal);
  const isModule = kind === 'module';
  if (!isModule && isExcluded(script)) return undefined;

  const isAsync = attribute(script, 'async') !== null || (!defer && forcedAsync.has(script));
  const remote = isExternal && isAsync && require('../downloads.js').remoteUrl(url);
  if (remote) return runOnceDownloaded(script, isModule, remote);

  // As Babel does, these wait for the whole page, which may yet load Babel itself.
  if (defer && compiledAs(script)) {
    return void defer(() => compiledAs(script) && execute(script, fetchSource(script, isModule, true), isModule, isExternal));
  }
  const source = fetchSource(script, isModule, Boolean(defer));
  const run = () => execute(script, source, isModule, isExternal);
  if (!isModule && !isExternal) return run;
  if (defer && url !== '' && attribute(script, 'async') === null) {
    return isModule || attribute(script, 'defer') !== null ? void defer(run) : run;
  }
  loadEvent.block();
  return core.queueTask('script', () => {
    run();
    loadEvent.unblock();
  }, url || '<script>');
}

/** The script elements of a node that has a wrapper, in tree order. */
function scriptsIn(node) {
  const inside = node.type === ELEMENT || node.type === FRAGMENT ? core.domQueryAll(node.handle, 'script').map(innerOf) : [];
  return node.name === 'script' ? [node, ...inside] : inside;
}

/** A script that has not started has a wrapper, so its ancestors keep theirs. */
const unstartedIn = (node) =>
  (anyWasUnstarted && (node.kept || node.name === 'script') ? scriptsIn(node).filter((one) => unstarted.has(one)) : []);

function scriptChanged(script) {
  if (unstarted.has(script)) prepare(script, null)?.();
}

Object.assign(mutate.reactions, { unstartedIn, scriptChanged, asyncAdded: (script) => forcedAsync.delete(script) });

/** The clone of a script that has not started has not either. */
function noteClone(original, copy) {
  if (unstartedIn(original).length === 0) return;
  const originals = scriptsIn(original);
  for (const [index, script] of scriptsIn(copy).entries()) if (unstarted.has(originals[index])) markUnstarted(script);
}

module.exports = { running, loadEvent, forcedAsync, textOf, markUnstarted, isJavaScript, prepare, noteClone };
