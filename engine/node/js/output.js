// process.stdout and process.stderr.
'use strict';

const { coded, wrongType } = require('./errors.js');
const EventEmitter = require('./events.js');

let isOpen = false;
/** @type {Function | null} Writable's, once it is loaded */
let streamWrite = null;

/** @type {Core['print']} */
function print(level, toStderr, text) {
  if (!isOpen) core.nodeOpenOutput();
  isOpen = true;
  core.print(level, toStderr, text);
}

class Output extends EventEmitter {
  /** A pipe does not end it. */
  _isStdio = true;
  /** @type {any} keeps a character whole that is written in two parts */
  #decoder = null;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.fd = fd;
  }

  /**
   * @param {Output} output
   * @param {any} chunk
   * @param {unknown} [encoding]
   */
  static put(output, chunk, encoding) {
    if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
      throw wrongType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);
    }
    let text = typeof encoding === 'string' ? require('./buffer.js').Buffer.from(chunk, encoding) : chunk;
    if (typeof text !== 'string') {
      output.#decoder ??= new (require('../../host/js/encoding.js').TextDecoder)('utf-8', { ignoreBOM: true });
      text = output.#decoder.decode(text, { stream: true });
    }
    print('raw', output.fd === 2, text);
  }

  /** @param {any[]} rest an encoding and a callback, each optional */
  write(/** @type {unknown} */ chunk, ...rest) {
    if (streamWrite) return streamWrite.call(this, chunk, ...rest);
    if (chunk === null) throw coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
    Output.put(this, chunk, rest[0]);
    if (typeof rest.at(-1) === 'function') require('./process.js').process.nextTick(rest.at(-1), null);
    return true;
  }
}

const { write } = Output.prototype;
const stdout = new Output(1);
const stderr = new Output(2);

/** Makes both real Writables. A script that only prints never pays for loading streams. */
function becomeStreams() {
  if (streamWrite) return;
  const { Writable } = require('./stream/writable.js');
  streamWrite = Writable.prototype.write;
  Object.setPrototypeOf(Output.prototype, Writable.prototype);
  for (const output of [stdout, stderr]) {
    Writable.call(output, {
      decodeStrings: false,
      write(/** @type {unknown} */ chunk, /** @type {string} */ encoding, /** @type {Function} */ callback) {
        Output.put(output, chunk, encoding === 'utf8' || encoding === 'buffer' ? undefined : encoding);
        callback();
      },
      // They can be ended and destroyed, but are open again at once.
      destroy(/** @type {unknown} */ error, /** @type {Function} */ callback) {
        callback(error);
        this._undestroy();
      },
    });
  }
}

const STREAM_MEMBERS = `_writableState closed cork destroy destroyed end errored setDefaultEncoding uncork writable
  writableCorked writableEnded writableFinished writableHighWaterMark writableLength writableNeedDrain writableObjectMode`;
const notYetStream = Object.create(EventEmitter.prototype);
for (const name of STREAM_MEMBERS.split(/\s+/)) {
  Object.defineProperty(notYetStream, name, {
    get() {
      becomeStreams();
      return this[name];
    },
    set(value) {
      becomeStreams();
      this[name] = value;
    },
  });
}
Object.setPrototypeOf(Output.prototype, notYetStream);

/**
 * Scripts replace `write` to capture what the console prints.
 * @type {Core['print']}
 */
function printLine(level, toStderr, text) {
  const output = toStderr ? stderr : stdout;
  if (output.write === write && !(streamWrite && output.writableCorked)) print(level, toStderr, text);
  else output.write(`${text}\n`);
}

/**
 * Returns false if the descriptor is neither's.
 * @param {unknown} fd
 * @param {unknown} data
 */
function writeToDescriptor(fd, data) {
  const output = [stdout, stderr].find((one) => one.fd === fd);
  if (output) Output.put(output, data);
  return output !== undefined;
}

module.exports = { becomeStreams, printLine, stderr, stdout, writeToDescriptor };
