const { parentPort, workerData } = require('node:worker_threads');

const end = Date.now() + workerData;
while (Date.now() < end) Math.random();
parentPort.postMessage('done');
