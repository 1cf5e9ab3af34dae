// The main script, and the events at the end of the process.
'use strict';

const { isModule, load, platform } = require('./commonjs.js');
const { raise } = require('./failures.js');
const { announceExit, leave, life, process, status } = require('./process.js');
const traits = require('./version.js');

const UNSETTLED_AWAIT = 13;

let isAwaiting = false;

/** @param {string} path */
function startModule(path) {
  if (traits.loadsModulesOnPool) Object.assign(life, { hasUsedPool: true, loopStart: core.now() });
  core.nodeMainIsModule(traits.loadsModulesOnPool);
  let outcome;
  try {
    outcome = require('./esm.js').runModule(path);
  } catch (error) {
    outcome = Promise.reject(error);
  }
  isAwaiting = true;
  for (let i = 0; i < traits.mainModuleMicrotasks; i++) outcome = outcome.then();
  outcome.then(
    () => (isAwaiting = false),
    (error) => {
      isAwaiting = false;
      raise(error, 'unhandledRejection');
    },
  );
}

function main() {
  const path = (platform.mainPath = life.worker?.begin() ?? core.nodeMainPath());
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
  announceExit(traits.tellsExitOfUnsettled ? status() : code);
}

core.nodeSetStages(main, beforeExit, exit, leave);
core.hooks.runStages = (name) => core.nodeRunStages(name);
