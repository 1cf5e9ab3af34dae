// node:readline and node:readline/promises, over any stream. There is no terminal, and so no editing of lines.
'use strict';

const { AbortError, checkSignal, coded, wrongType } = require('./errors.js');
const EventEmitter = require('./events.js');
const { extend, soon, whenAborted } = require('./stream/common.js');
const { StringDecoder } = require('./string_decoder.js');
const { hasUnicodeLineEnds, refusesFlowAfterClose } = require('./version.js');

const LINE_END = hasUnicodeLineEnds ? /\r\n|[\r\n\u2028\u2029]/ : /\r\n|[\r\n]/;
const LEAST_CRLF_DELAY = 100;
/** `for await` pauses the input while more lines than this are unread. */
const LINES_AHEAD = 1024;

/** Cuts chunks into lines. */
class Splitter {
  /** The start of a line whose end has not come. */
  partial = '';
  #decoder = new StringDecoder();
  /** @type {number | null} when a chunk ended in CR, whose LF may start the next */
  #returnTime = null;

  /** @type {(chunk: unknown, crlfDelay: number) => string[]} */
  split(chunk, crlfDelay) {
    let text = this.#decoder.write(chunk);
    if (this.#returnTime !== null && core.now() - this.#returnTime <= crlfDelay) text = text.replace(/^\n/, '');
    this.#returnTime = text.endsWith('\r') ? core.now() : null;
    const lines = text.split(LINE_END);
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop();
    return lines;
  }
}

const STATE = Symbol('state');

/** @param {any} reader */
function checkOpen(reader) {
  if (reader.closed) throw coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

/** @type {(reader: any, chunk: unknown) => void} */
function take(reader, chunk) {
  const state = reader[STATE];
  for (const line of state.splitter.split(chunk, reader.crlfDelay)) {
    const { question } = state;
    state.question = null;
    if (question) question.answer(line);
    else reader.emit('line', line);
  }
}

/** @type {(reader: any, query: string, signal: any, answer: Function, cancel?: Function) => void} */
function ask(reader, query, signal, answer, cancel) {
  checkOpen(reader);
  const state = reader[STATE];
  function abort() {
    state.question = null;
    reader.output?.write('\r\n');
    cancel?.(new AbortError(signal));
  }
  const leaveSignal = signal && whenAborted(signal, abort);
  state.question ??= { query, answer: (/** @type {string} */ line) => (leaveSignal?.(), answer(line)) };
  reader.prompt();
}

/** @type {(reader: any, signal: any) => void} */
function startReading(reader, signal) {
  const { input, [STATE]: { splitter } } = reader;
  const listeners = Object.entries({
    error: (/** @type {unknown} */ error) => reader.emit('error', error),
    data: (/** @type {unknown} */ chunk) => take(reader, chunk),
    end: () => {
      if (splitter.partial) reader.emit('line', splitter.partial);
      reader.close();
    },
  });
  for (const [name, listener] of listeners) input.on(name, listener);
  reader.once('close', () => listeners.forEach(([name, listener]) => input.removeListener(name, listener)));
  if (signal?.aborted) soon(reader.close, reader);
  else if (signal) reader.once('close', whenAborted(signal, () => reader.close()));
  input.resume();
}

/** @type {any} */
const Interface = /** @this {any} */ function Interface(/** @type {any} */ first, /** @type {any} */ second) {
  if (!(this instanceof Interface)) return new /** @type {any} */ (Interface)(first, second);
  const { input, output, crlfDelay, prompt = '> ', signal } = first?.input ? first : /** @type {any} */ ({ input: first, output: second });
  if (typeof input?.on !== 'function') throw wrongType('options.input', 'an instance of Readable', input);
  checkSignal(signal);
  EventEmitter.call(this);
  Object.assign(this, { input, output, terminal: false, line: '', crlfDelay: Math.max(crlfDelay || 0, LEAST_CRLF_DELAY) });
  this[STATE] = { splitter: new Splitter(), prompt, question: null, lines: null };
  return void startReading(this, signal);
};

/** @type {(reader: any, how: 'pause' | 'resume') => unknown} */
function changeFlow(reader, how) {
  if (refusesFlowAfterClose) checkOpen(reader);
  if (Boolean(reader.paused) === (how === 'pause')) return undefined;
  reader.input[how]();
  reader.paused = how === 'pause';
  reader.emit(how);
  return reader;
}

extend(Interface, EventEmitter, {
  pause() {
    return changeFlow(this, 'pause');
  },
  resume() {
    return changeFlow(this, 'resume');
  },
  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  },
  write(data) {
    this.resume();
    if (data !== undefined) take(this, data);
  },
  getPrompt() {
    return this[STATE].question?.query ?? this[STATE].prompt;
  },
  setPrompt(prompt) {
    this[STATE].prompt = prompt;
  },
  prompt() {
    if (this.paused) this.resume();
    this.output?.write(this.getPrompt());
  },
  question(query, ...rest) {
    const [options, callback] = typeof rest[0] === 'function' ? [null, rest[0]] : rest;
    checkSignal(options?.signal);
    if (typeof callback === 'function' && !options?.signal?.aborted) ask(this, query, options?.signal, callback);
  },
  [Symbol.asyncIterator]() {
    const { FIRST_ARGUMENT, on } = require('./events_waiting.js');
    // The last lines are read after `close`, when there is nothing to resume.
    const source = Object.assign(Object.create(null), {
      on: this.on.bind(this),
      removeListener: this.removeListener.bind(this),
      pause: () => this.closed || this.pause(),
      resume: () => this.closed || this.resume(),
    });
    return (this[STATE].lines ??= on(source, 'line', { close: ['close'], highWaterMark: LINES_AHEAD, [FIRST_ARGUMENT]: true }));
  },
  [/** @type {any} */ (Symbol).dispose]() {
    this.close();
  },
});

class PromisedInterface extends Interface {
  /** @type {(query: string, options?: any) => Promise<string>} */
  question(query, options) {
    return new Promise((resolve, reject) => {
      checkSignal(options?.signal);
      if (options?.signal?.aborted) throw new AbortError(options.signal);
      ask(this, query, options?.signal, resolve, reject);
    });
  }
}
Object.defineProperty(PromisedInterface, 'name', { value: 'Interface' });
Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = PromisedInterface.prototype.question;

/** @param {any} Class */
const moduleOf = (Class) => ({ Interface: Class, createInterface: (/** @type {unknown[]} */ ...args) => new Class(...args) });

module.exports = { ...moduleOf(Interface), promises: moduleOf(PromisedInterface) };
