// A missing API stays undefined, so that a page can test for it. Using one gets a word more.
'use strict';

const NODE_GLOBALS = 'require process setImmediate clearImmediate module exports global Buffer __dirname __filename';

/** All of Node's, since a script that wants one is written for Node even if that host lacks it too. */
const NODE_MODULES = `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain
  events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
  string_decoder timers tls tty url util v8 vm wasi worker_threads zlib`;
const MODULE_SYNTAX = /SyntaxError: .*(top level of a module|and modules$|only appear in a module)/;
const NODE_TIMER_METHOD = /\.(unref|hasRef) is not a function/;

/** @param {string} specifier */
const isOfNode = (specifier) => specifier.startsWith('node:') || NODE_MODULES.split(/\s+/).includes(specifier.split('/')[0]);

/**
 * The module of Node's that could not be found, or that a script imports which could not be parsed as a classic one.
 * @type {(message: string, origin: Origin) => string | undefined}
 */
function wantedNodeModule(message, [file]) {
  if (MODULE_SYNTAX.test(message) && file) {
    return [...require('../../host/js/modules/commonjs_exports.js').scanImports(core.textOfFile(file)).keys()].find(isOfNode);
  }
  return /(?:resolve module specifier "|Cannot find module ')([\w:/]+)["']/.exec(message)?.slice(1).find(isOfNode);
}

/**
 * @param {string} message that of an uncaught error
 * @param {Origin} origin
 * @param {boolean} isOfWorker
 * @returns {{hint?: string, needsNode?: boolean}}
 */
function explain(message, origin, isOfWorker) {
  const name = /ReferenceError: (\w+) is not defined/.exec(message)?.[1];
  const nodeName = NODE_GLOBALS.split(' ').find((global) => global === name) ??
    wantedNodeModule(message, origin) ?? NODE_TIMER_METHOD.exec(message)?.[1];
  if (nodeName) {
    return { hint: `${nodeName} belongs to Node, not to the browser. Run this script with --host node.`, needsNode: true };
  }
  const missing = require('./dom/missing.js').causeOf(message, origin, isOfWorker);
  if (missing) return { hint: `Browsers have ${missing}, but loopscope does not support it. Run this page with --host chromium.` };
  if (MODULE_SYNTAX.test(message)) {
    return { hint: 'To run it as a module, name the file .mjs or use <script type="module">.' };
  }
  return {};
}

module.exports = { explain };
