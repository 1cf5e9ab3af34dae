// node:worker_threads. In a worker, scope.js changes what describes the thread.
'use strict';

const { MessageChannel, MessagePort, receiveMessageOnPort } = require('../channel.js');
const { Worker, environmentData } = require('./worker.js');

module.exports = {
  isMainThread: true,
  MessagePort,
  MessageChannel,
  receiveMessageOnPort,
  threadId: 0,
  threadName: '',
  Worker,
  parentPort: null,
  workerData: null,
  setEnvironmentData(/** @type {unknown} */ key, /** @type {unknown} */ value) {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
  getEnvironmentData: (/** @type {unknown} */ key) => environmentData.get(key),
};
