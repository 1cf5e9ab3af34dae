// What a stream is and how far it has got. These take any object, since packages bring streams of their own making.
'use strict';

/** @type {(object: any, ...names: string[]) => boolean} */
const hasMethods = (object, ...names) => names.every((name) => typeof object?.[name] === 'function');

/** @param {any} object */
const isStream = (object) =>
  Boolean(object?._readableState || object?._writableState) || hasMethods(object, 'on', 'write') || hasMethods(object, 'on', 'pipe');

/** @param {any} object A Writable has a `pipe` too, which fails. */
const hasReadableSide = (object) =>
  hasMethods(object, 'on', 'pipe') && (!object._writableState || (Boolean(object._readableState) && object._readableState.readable !== false));

/** @param {any} object */
const hasWritableSide = (object) =>
  hasMethods(object, 'on', 'write') && (!object._readableState || object._writableState?.writable !== false);

/** @param {any} stream */
const isClientRequest = (stream) => hasMethods(stream, 'setHeader', 'abort');

/** @param {any} stream */
const isServerResponse = (stream) => hasMethods(stream, 'setHeader', 'writeHead');

/** @param {any} stream */
const isDestroyed = (stream) =>
  (isStream(stream) ? Boolean(stream.destroyed || (stream._writableState ?? stream._readableState)?.destroyed) : null);

/** @param {any} stream */
function isClosed(stream) {
  if (typeof stream.closed === 'boolean') return stream.closed;
  return Boolean(stream._writableState?.closed || stream._readableState?.closed || stream._closed === true);
}

/** @param {any} stream */
function errorOf(stream) {
  const error = stream._writableState?.errored || stream._readableState?.errored;
  return typeof error === 'boolean' ? null : error;
}

/** @param {any} stream */
function hasEmittedEnd(stream) {
  const state = stream._readableState;
  return hasReadableSide(stream) && Boolean(state?.endEmitted) && !state.errored;
}

/** @param {any} stream Its last chunk is out, even if the `end` event is still to come. */
function isAllRead(stream) {
  const state = stream._readableState;
  return hasReadableSide(stream) && Boolean(state) && !state.errored && Boolean(state.endEmitted || (state.ended && state.length === 0));
}

/** @param {any} stream Its last chunk is written, even if the `finish` event is still to come. */
function isAllWritten(stream) {
  if (!hasWritableSide(stream)) return false;
  const state = stream._writableState;
  if (stream.writableFinished === true) return true;
  return Boolean(state) && !state.errored && Boolean(state.finished || (state.ended && state.length === 0));
}

/** @param {any} stream Null if it does not say. */
function isReadable(stream) {
  if (typeof stream?.readable !== 'boolean') return null;
  return stream.readable && !isDestroyed(stream) && hasReadableSide(stream) && !hasEmittedEnd(stream);
}

/** @param {any} stream Null if it does not say. */
function isWritable(stream) {
  if (typeof stream?.writable !== 'boolean') return null;
  return stream.writable && !isDestroyed(stream) && hasWritableSide(stream) && !stream.writableEnded && !stream._writableState?.ended;
}

/** @param {any} stream */
function closesByItself(stream) {
  const state = stream._writableState ?? stream._readableState;
  return state ? Boolean(state.autoDestroy && state.emitClose) && state.closed === false : isServerResponse(stream);
}

/** @param {any} stream */
const isErrored = (stream) => Boolean((stream?._readableState ?? stream?._writableState)?.errorEmitted);

/** @param {any} stream */
const isDisturbed = (stream) => Boolean(stream?.readableDidRead || stream?.readableAborted);

module.exports = {
  closesByItself,
  errorOf,
  hasEmittedEnd,
  hasMethods,
  hasReadableSide,
  hasWritableSide,
  isAllRead,
  isAllWritten,
  isClientRequest,
  isClosed,
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isStream,
  isWritable,
};
