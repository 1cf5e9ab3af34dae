// A missing API stays undefined, so that a page can test for it. Using one gets a word more.
'use strict';

const NODE_GLOBALS = 'require process setImmediate clearImmediate module exports global Buffer __dirname __filename';

const NODE_MODULE = /specifier "(node:[\w/]+|(assert|crypto|events|fs|os|path|perf_hooks|process|timers|url|util)(\/\w+)?)"/;
const NODE_TIMER_METHOD = /\.(unref|hasRef) is not a function/;

const MISSING_GLOBALS = `XMLHttpRequest WebSocket EventSource BroadcastChannel SharedWorker
  SharedArrayBuffer localStorage sessionStorage indexedDB caches history screen matchMedia open
  IntersectionObserver ResizeObserver customElements Image Audio AudioContext OffscreenCanvas
  FileReader File FormData DOMParser ReadableStream WritableStream TransformStream Notification CSS
  getSelection Animation Temporal`;

/**
 * @param {string} message that of an uncaught error
 * @returns {{hint?: string, needsNode?: boolean}}
 */
function explain(message) {
  const name = /ReferenceError: (\w+) is not defined/.exec(message)?.[1];
  const nodeName = NODE_GLOBALS.split(' ').find((global) => global === name) ??
    (NODE_MODULE.exec(message) ?? NODE_TIMER_METHOD.exec(message))?.[1];
  if (nodeName) {
    return { hint: `${nodeName} belongs to Node, not to the browser. Run this script with --host node.`, needsNode: true };
  }
  if (name && MISSING_GLOBALS.split(/\s+/).includes(name)) {
    return { hint: `Browsers have ${name}, but loopscope does not support it.` };
  }
  if (/SyntaxError: .*(top level of a module|and modules$|only appear in a module)/.test(message)) {
    return { hint: 'To run it as a module, name the file .mjs or use <script type="module">.' };
  }
  return {};
}

module.exports = { explain };
