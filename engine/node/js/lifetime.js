// The main script, and the events at the end of the process.
'use strict';

const { isModule, load } = require('./commonjs.js');
const { raise } = require('./failures.js');
const { announceExit, leave, life, process, status } = require('./process.js');

const UNSETTLED_AWAIT = 13;
/** How many promises Node's loader passes the outcome of the main module through. */
const LOADER_MICROTASKS = 2;

let isAwaiting = false;

/** @param {string} path */
function startModule(path) {
  life.isModule = true;
  life.loopStart = core.now();
  core.nodeMainIsModule();
  let outcome;
  try {
    outcome = require('./esm.js').runModule(path);
  } catch (error) {
    outcome = Promise.reject(error);
  }
  isAwaiting = true;
  for (let i = 0; i < LOADER_MICROTASKS; i++) outcome = outcome.then();
  outcome.then(
    () => (isAwaiting = false),
    (error) => {
      isAwaiting = false;
      raise(error, 'unhandledRejection');
    },
  );
}

function main() {
  const path = core.nodeMainPath();
  if (isModule(path)) startModule(path);
  else load(path);
  life.loopStart ??= core.now();
}

function beforeExit() {
  process.emit('beforeExit', status());
}

function exit() {
  const code = status();
  if (isAwaiting && process.exitCode === undefined) {
    process.exitCode = UNSETTLED_AWAIT;
    core.warn('The module is still at a top-level await, and nothing is left that could end it.');
  }
  announceExit(code);
}

core.nodeSetStages(main, beforeExit, exit, leave);
