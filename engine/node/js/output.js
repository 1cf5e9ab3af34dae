// process.stdout and process.stderr.
'use strict';

const { coded, wrongType } = require('./errors.js');
const EventEmitter = require('./events.js');

let isOpen = false;

/** @type {Core['print']} */
function print(level, toStderr, text) {
  if (!isOpen) core.nodeOpenOutput();
  isOpen = true;
  core.print(level, toStderr, text);
}

class Output extends EventEmitter {
  writable = true;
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
    if (chunk === null) throw coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
    Output.put(this, chunk, rest[0]);
    if (typeof rest.at(-1) === 'function') require('./process.js').process.nextTick(rest.at(-1), null);
    return true;
  }

  // Nothing is ever held back.
  cork() {}
  uncork() {}
}

const { write } = Output.prototype;
const stdout = new Output(1);
const stderr = new Output(2);

/**
 * Scripts replace `write` to capture what the console prints.
 * @type {Core['print']}
 */
function printLine(level, toStderr, text) {
  const output = toStderr ? stderr : stdout;
  if (output.write === write) print(level, toStderr, text);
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

module.exports = { printLine, stderr, stdout, writeToDescriptor };
