// The global object of a worker.
'use strict';

const { defineGlobals } = require('../../host/js/globals.js');
const { EventTarget } = require('../../host/js/events.js');
const { startScope } = require('./scope.js');

class WorkerGlobalScope extends EventTarget {}
class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}

core.hooks.startWorker = (path, name) => {
  startScope(DedicatedWorkerGlobalScope, path);
  const { connect } = require('./worker.js');
  const { readScript } = require('./modules.js');
  const parent = connect(null, globalThis);
  require('./error_events.js').reporting.unhandled = (/** @type {string} */ message, /** @type {Origin} */ origin) => {
    parent.send({ error: { message, origin } });
  };
  defineGlobals({
    WorkerGlobalScope,
    name,
    postMessage: (/** @type {unknown} */ message, options = undefined) => parent.post(message, options),
    close: () => core.closeWorker(),
    importScripts: (/** @type {unknown[]} */ ...urls) => {
      for (const [file] of urls.map((url) => readScript(`${url}`))) core.importScript(file);
    },
  });
  // A worker paints nothing, so it has no frames.
  for (const unused of ['requestAnimationFrame', 'cancelAnimationFrame']) delete globalThis[unused];
};
