// The global object of a worker.
'use strict';

const { defineGlobals } = require('../../host/js/globals.js');
const { errors, defineInterfaces, requireHost, domError } = require('../../host/js/idl.js');
const { EventTarget } = require('./events.js');
const { startScope } = require('./scope.js');

class WorkerGlobalScope extends EventTarget {
  /** @param {unknown} [key] */
  constructor(key = undefined) {
    super();
    requireHost(key);
  }
}
defineInterfaces(WorkerGlobalScope);

class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}

/** @param {string} url */
function importScript(url) {
  let path;
  try {
    [path] = require('./modules.js').readScript(url);
  } catch (error) {
    throw domError(`Failed to execute 'importScripts': ${error.message}`, 'NetworkError');
  }
  core.importScript(path);
}

core.hooks.startWorker = (path, name, isModule) => {
  startScope(DedicatedWorkerGlobalScope, path);
  const { connect, toScriptUrl } = require('./worker.js');
  const { transferOf } = require('./messaging.js');
  const parent = connect(null, globalThis);
  // A module that has not started by the time of an error could not be read, parsed or linked.
  let hasStarted = !isModule;
  const { moduleStarted } = core.hooks;
  core.hooks.moduleStarted = (promise) => {
    hasStarted = true;
    moduleStarted(promise);
  };
  require('./error_events.js').reporting.unhandled = (/** @type {string} */ message, /** @type {Origin} */ origin) => {
    parent.send({ error: { message, origin, hasStarted } });
  };
  defineGlobals({
    WorkerGlobalScope,
    name,
    postMessage(/** @type {unknown} */ message, options = undefined) {
      if (arguments.length === 0) throw errors.missing('postMessage', 'message');
      parent.post(message, transferOf(options));
    },
    close: () => core.closeWorker(),
    importScripts: (/** @type {unknown[]} */ ...urls) => {
      if (isModule) throw new TypeError('A module worker has no importScripts(). Use import.');
      for (const url of urls.map(toScriptUrl)) importScript(url);
    },
  });
};
