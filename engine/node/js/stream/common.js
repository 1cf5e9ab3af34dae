// What every file of this folder uses.
'use strict';

const { Buffer, encodingName, make } = require('../buffer.js');
const { coded, wrongType } = require('../errors.js');
const { life } = require('../process.js');

const MESSAGES = {
  ERR_METHOD_NOT_IMPLEMENTED: 'The %s method is not implemented',
  ERR_MULTIPLE_CALLBACK: 'Callback called multiple times',
  ERR_STREAM_ALREADY_FINISHED: 'Cannot call %s after a stream was finished',
  ERR_STREAM_CANNOT_PIPE: 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: 'Cannot call %s after a stream was destroyed',
  ERR_STREAM_PREMATURE_CLOSE: 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: 'write after end',
};

/** @type {(code: keyof MESSAGES, method?: string) => Error} */
const streamError = (code, method = '') => coded(Error, code, MESSAGES[code].replace('%s', method));
const nullChunk = () => coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
/** @param {unknown} chunk */
const wrongChunk = (chunk) => wrongType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);

/** @param {any} encoding */
function checkEncoding(encoding) {
  if (typeof encoding === 'string' && encodingName(encoding)) return encoding;
  throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

/** @type {(view: any) => any} It shares the view's memory. */
const asBuffer = (view) => (view instanceof Buffer ? view : make(view.buffer, view.byteOffset, view.byteLength));

/**
 * One error that stands for both, if both happened. It has the later one's message and code.
 * @type {(earlier: any, later: any) => any}
 */
function bothErrors(earlier, later) {
  if (!earlier || !later || earlier === later) return earlier || later;
  if (!Array.isArray(later.errors)) return Object.assign(new AggregateError([later, earlier], later.message), { code: later.code });
  later.errors.push(earlier);
  return later;
}

/**
 * Queues a tick. The inspector shows the function's name, so it should say what the tick does.
 * @type {(work: Function, self?: unknown, ...args: unknown[]) => void}
 */
function soon(work, self, ...args) {
  /** @type {unknown[] & {isHosts?: boolean}} the tracer reads the mark, so that no step calls the tick the user's */
  const call = [work, self, ...args];
  call.isHosts = true;
  if (!life.isExiting) core.nodeNextTick(call);
}

/**
 * Adds methods and accessors to a prototype. As in Node, only the methods are enumerable.
 * @param {object} prototype
 * @param {Record<PropertyKey, any> & ThisType<any>} members
 */
function defineMembers(prototype, members) {
  for (const key of Reflect.ownKeys(members)) {
    const member = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(members, key));
    Object.defineProperty(prototype, key, { ...member, enumerable: !member.get });
  }
}

/** @type {(prototype: object, side: string, fields: Record<string, string>) => void} Adds a getter for each field of a side. */
function exposeFields(prototype, side, fields) {
  for (const [name, field] of Object.entries(fields)) {
    defineMembers(prototype, {
      get [name]() {
        return this[side]?.[field];
      },
    });
  }
}

/**
 * Streams are plain functions, because packages inherit from them with `Stream.call(this)`.
 * @type {(Child: Function, Parent: Function, members: Record<PropertyKey, any> & ThisType<any>) => any}
 */
function extend(Child, Parent, members) {
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  defineMembers(Child.prototype, members);
  return Object.setPrototypeOf(Child, Parent);
}

/** @type {(stream: any, options: any, names: string[]) => void} The option `read` becomes the method `_read`, and so on. */
function takeMethods(stream, options, names) {
  for (const name of options ? names : []) if (typeof options[name] === 'function') stream[`_${name}`] = options[name];
}

/** @type {(signal: any, listener: Function) => () => void} Returns what stops the listening. */
function whenAborted(signal, listener) {
  const listening = require('../events_waiting.js').addAbortListener(signal, listener);
  return listening[/** @type {any} */ (Symbol).dispose];
}

module.exports = {
  asBuffer,
  bothErrors,
  checkEncoding,
  defineMembers,
  exposeFields,
  extend,
  nullChunk,
  soon,
  streamError,
  takeMethods,
  whenAborted,
  wrongChunk,
};
