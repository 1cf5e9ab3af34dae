// What is different on a worker's thread. It runs after ../index.js, and before the script.
'use strict';

const { defineGlobals } = require('../../../host/js/globals.js');
const { arrive } = require('../channel.js');
const { createRequire } = require('../commonjs.js');
const mail = require('../mailboxes.js');
const { life, process } = require('../process.js');
const threads = require('./index.js');
const { describeThrown } = require('./thrown.js');

const EVAL = '[worker eval]';

/**
 * As in Node, the parent's loop does the printing. One batch is on its way at a time, and what is
 * written meanwhile waits until this thread's loop hears that the parent has taken it.
 */
class Output {
  /** @type {[ConsoleLevel, string][]} */
  #pieces = [];
  #isWaiting = false;
  #expectation = new mail.Expectation();

  /**
   * @param {number} parent its mailbox
   * @param {boolean} toStderr
   */
  constructor(parent, toStderr) {
    this.parent = parent;
    this.toStderr = toStderr;
  }

  /** @type {(level: ConsoleLevel, text: string) => void} */
  write(level, text) {
    this.#pieces.push([level, text]);
    if (!this.#isWaiting || life.isExiting) this.flush();
  }

  flush() {
    const pieces = this.#pieces.splice(0);
    this.#expectation.set((this.#isWaiting = pieces.length > 0));
    if (pieces.length) mail.send(this.parent, mail.OUTPUT, { toStderr: this.toStderr, pieces });
  }
}

/** @type {(orders: number, reports: number) => () => void} Gives a function that sends all that waits. */
function printThroughParent(orders, reports) {
  const outputs = [new Output(reports, false), new Output(reports, true)];
  const port = core.nodeNewPort();
  core.print = (level, toStderr, text) => outputs[Number(toStderr)].write(level, text);
  mail.listen(orders, () => {
    for (let letter; (letter = core.nodeTakeLetter(orders)); ) {
      if (letter[0] !== mail.MORE_OUTPUT) continue;
      const output = outputs[Number(mail.open(letter)[0])];
      core.nodeQueueMessage(port, false, () => output.flush(), 'sendMoreOutput');
    }
  });
  return () => outputs.forEach((output) => output.flush());
}

/** @type {(text: string, extension: string) => string} A path for code that is in no file, and that no other text has. */
function enterText(text, extension) {
  for (let number = 1; ; number++) {
    const path = `${process.cwd()}/${number > 1 ? EVAL.replace(']', ` ${number}]`) : EVAL}${extension}`;
    if (core.readSource(path, text)[2] === text) return path;
  }
}

/** @param {import('./worker.js').Script} script */
function pathOf({ file, text = '', isModule }) {
  if (file) return require('../../../host/js/modules/resolve.js').resolve(file, file, 'require');
  if (isModule) return enterText(text, '.mjs');
  const path = enterText(text, '');
  const exports = {};
  defineGlobals({ require: createRequire(path), module: { exports }, exports, __filename: EVAL, __dirname: '.' });
  return path;
}

core.hooks.becomeWorker = (threadId, orders, reports) => {
  const [start, ports] = mail.open(/** @type {Letter} */ (core.nodeTakeLetter(orders)));
  const { script, parentPort, workerData, threadName } = start;
  const flush = printThroughParent(orders, reports);
  ports.forEach(arrive);
  Object.assign(threads, { isMainThread: false, parentPort, workerData, threadId, threadName });
  for (const [key, value] of start.environmentData) threads.setEnvironmentData(key, value);
  // The pool belongs to the process, and a worker's environment is only a copy.
  core.nodeSizePool = () => {};
  Object.assign(process.env, Object.fromEntries(start.env));
  process.argv = [process.argv[0], script.file ?? EVAL, ...start.argv];

  process.on('exit', flush);
  life.worker = {
    /** Gives the script's path. */
    begin() {
      core.nodeMainIsPolled();
      mail.send(reports, mail.ONLINE);
      return pathOf(script);
    },
    fail(/** @type {unknown} */ error, /** @type {Origin} */ origin) {
      flush();
      mail.send(reports, mail.ERROR, { thrown: describeThrown(error), origin });
    },
  };
};
