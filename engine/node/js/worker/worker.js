// A Worker, as its parent sees it. Its messages and all other news of it come through one mailbox,
// so they keep the order in which they were sent.
'use strict';

const { arrive, portFor, transferOf } = require('../channel.js');
const { checkType, coded, unavailable, wrongType, wrongValue } = require('../errors.js');
const EventEmitter = require('../events.js');
const mail = require('../mailboxes.js');
const path = require('../path.js');
const { process } = require('../process.js');
const { reviveThrown } = require('./thrown.js');

/** Each new worker gets a copy. */
const environmentData = new Map();

/** @typedef {{file?: string, text?: string, isModule?: boolean}} Script */

/** @type {(url: string) => Script} */
function scriptInUrl(url) {
  const [, type, data] = /^data:([^,]*),?(.*)/s.exec(url) ?? [];
  const bytes = type.endsWith(';base64') && require('../buffer.js').Buffer.from(data, 'base64');
  return { text: bytes ? `${bytes}` : decodeURIComponent(data), isModule: true };
}

/** @type {(name: any, isCode: unknown) => Script} */
function scriptOf(name, isCode) {
  if (isCode) {
    if (typeof name !== 'string') throw wrongValue('options.eval', "must be false when 'filename' is not a string", isCode);
    return { text: name };
  }
  if (name?.href && name.protocol) {
    return name.protocol === 'data:' ? scriptInUrl(name.href) : { file: require('../file_url.js').fileURLToPath(name) };
  }
  if (typeof name !== 'string') throw wrongType('filename', 'of type string or an instance of URL', name);
  if (/^\.{0,2}\//.test(name)) return { file: path.resolve(name) };
  const scheme = /^(file:\/\/|data:(?=text\/javascript))/.exec(name)?.[0];
  const rule = "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  throw coded(TypeError, 'ERR_WORKER_PATH', `${rule}${scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : ''} Received "${name}"`);
}

/** @param {any} options */
function settingsOf({ argv, env, name, stdin, workerData }) {
  if (argv && !Array.isArray(argv)) throw wrongType('options.argv', 'an instance of Array', argv);
  if (env != null && typeof env !== 'object') {
    throw wrongType('options.env', 'of type object or one of undefined, null, or worker_threads.SHARE_ENV', env);
  }
  if (name) checkType(name, 'string', 'options.name');
  if (stdin) throw unavailable("A worker's stdin");
  return {
    argv: (argv || []).map(String),
    env: Object.entries(env ?? process.env).map(([key, value]) => [key, `${value}`]),
    threadName: name ? name.trim() : 'WorkerThread',
    workerData,
    environmentData,
  };
}

const EVENTS = { [mail.MESSAGE]: 'message', [mail.ONLINE]: 'online', [mail.ERROR]: 'error', [mail.EXIT]: 'exit' };

class Worker extends EventEmitter {
  #threadId;
  #threadName;
  /** Its other end is the worker's parentPort. */
  #reports = core.nodeNewMailboxes();
  #orders = core.nodeNewMailboxes();
  #port = core.nodeNewPort();
  #context = core.getState();
  #expectation = new mail.Expectation();
  #hasRef = true;
  /** @type {Letter[] | null} messages that wait, since the last listener was removed */
  #held = null;
  /** @type {any[]} stdout and stderr, where the script has asked to read them itself */
  #streams;

  /**
   * @param {unknown} name
   * @param {any} [options]
   */
  constructor(name, options = {}) {
    super();
    const script = scriptOf(name, options.eval);
    const settings = settingsOf(options);
    const label = options.name ? settings.threadName : path.basename(script.file ?? '[worker eval]');
    this.#threadName = settings.threadName;
    const parentPort = portFor(this.#reports ^ 1);
    mail.listen(this.#reports, () => this.#collect());
    try {
      mail.send(this.#orders, mail.START, { ...settings, script, parentPort }, [parentPort, ...(options.transferList ?? [])]);
      this.#threadId = core.nodeStartWorker(label, this.#orders, this.#reports);
    } catch (error) {
      [this.#reports, this.#reports ^ 1, this.#orders].forEach(mail.close);
      throw error;
    } finally {
      mail.close(this.#orders ^ 1);
    }
    this.#streams = [options.stdout, options.stderr].map((isWanted) =>
      (isWanted ? new (require('../stream/readable.js').Readable)({ read() {} }) : null));
    this.#setRef(true);
    this.on('newListener', (/** @type {unknown} */ event) => event === 'message' && this.#listen());
    this.on('removeListener', (/** @type {unknown} */ event) => {
      if (event === 'message' && !this.listenerCount(event)) this.#held ??= [];
    });
    // DEVIATION: Node queues this tick even if it has nobody to tell.
    if (process.listenerCount('worker')) process.nextTick(() => process.emit('worker', this));
  }

  /** As on a port, a first listener keeps the loop alive, even after `unref`. */
  #listen() {
    if (this.listenerCount('message')) return;
    this.#setRef(true);
    for (const letter of this.#held ?? []) this.#queue(letter);
    this.#held = null;
  }

  #collect() {
    for (let letter; (letter = core.nodeTakeLetter(this.#reports)); ) {
      if (letter[0] !== mail.CLOSED) this.#queue(letter);
    }
  }

  /** @param {Letter} letter */
  #queue(letter) {
    const event = EVENTS[letter[0]];
    const shown = event ? this.listeners(event)[0] ?? event : 'printWorkerOutput';
    // A port that is made now comes after all others, whose messages the worker sent before it ended.
    const port = event === 'exit' ? core.nodeNewPort() : this.#port;
    core.nodeQueueMessage(port, this.#hasRef, () => this.#read(letter), shown);
  }

  /** @param {Letter} letter */
  #read(letter) {
    core.setState(this.#context);
    const [kind, status] = letter;
    if (kind === mail.EXIT) return this.#end(status);
    if (kind === mail.MESSAGE && this.#held) return this.#held.push(letter);
    const [data, ports] = mail.open(letter);
    ports.forEach(arrive);
    if (kind === mail.OUTPUT) return this.#write(data);
    if (kind === mail.ERROR) return this.#fail(reviveThrown(data.thrown), data.origin);
    return kind === mail.ONLINE ? this.emit('online') : this.emit('message', data);
  }

  /** @param {{toStderr: boolean, pieces: [ConsoleLevel, string][]}} output */
  #write({ toStderr, pieces }) {
    const stream = this.#streams[Number(toStderr)];
    for (const [level, text] of pieces) {
      if (stream) stream.push(level === 'raw' ? text : `${text}\n`);
      else core.print(level, toStderr, text);
    }
    mail.send(this.#orders, mail.MORE_OUTPUT, toStderr);
  }

  /** @type {(error: unknown, origin: Origin) => void} */
  #fail(error, origin) {
    try {
      this.emit('error', error);
    } catch (thrown) {
      if (thrown !== error) throw thrown;
      // The line to show is the worker's.
      require('../failures.js').raise(error, 'uncaughtException', origin);
    }
  }

  /** @param {number} status */
  #end(status) {
    this.#setRef(false);
    this.#threadId = -1;
    for (const letter of this.#held ?? []) mail.open(letter)[1].forEach((/** @type {any} */ port) => port.close());
    this.#held = null;
    mail.close(this.#reports);
    for (const stream of this.#streams) stream?.push(null);
    this.emit('exit', status);
    this.removeAllListeners();
  }

  get #isRunning() { return this.#threadId !== -1; }

  /** @param {boolean} hasRef */
  #setRef(hasRef) {
    this.#hasRef = hasRef && this.#isRunning;
    this.#expectation.set(this.#hasRef);
    core.nodeSetPortRef(this.#port, this.#hasRef);
  }

  ref() { this.#setRef(true); }
  unref() { this.#setRef(false); }

  get threadId() { return this.#threadId; }
  get threadName() { return this.#isRunning ? this.#threadName : null; }
  get stdout() { return this.#streams[0]; }
  get stderr() { return this.#streams[1]; }

  /** @type {(message: unknown, options?: unknown) => void} */
  postMessage(message, options = undefined) {
    if (this.#isRunning) mail.send(this.#reports ^ 1, mail.MESSAGE, message, transferOf(options));
  }

  terminate() {
    if (!this.#isRunning) return Promise.resolve();
    this.#setRef(true);
    core.nodeStopWorker(this.#threadId);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [/** @type {any} */ (Symbol).asyncDispose]() {
    await this.terminate();
  }
}

module.exports = { Worker, environmentData };
