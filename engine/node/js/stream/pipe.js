// `pipe` and `unpipe`: a source is paused while any of its destinations is full.
'use strict';

const { soon } = require('./common.js');
const { failStream } = require('./lifetime.js');
const { pipeCatchesThrows } = require('../version.js');

/** @type {(source: any, destination: any, options: any) => void} */
function pipe(source, destination, options) {
  const state = source._readableState;
  const blockers = (state.blockers ??= new Set());
  let isConnected = true;
  let hasBlocked = false;

  function forward(/** @type {unknown} */ chunk) {
    try {
      if (destination.write(chunk) === false) block();
    } catch (error) {
      if (!pipeCatchesThrows) throw error;
      destination.destroy(error);
    }
  }
  function block() {
    if (isConnected) {
      if (state.pipes.length === 1 && state.pipes[0] === destination) {
        state.isFannedOut = false;
        blockers.clear();
      }
      if (state.pipes.includes(destination)) blockers.add(destination);
      source.pause();
    }
    if (!hasBlocked) destination.on('drain', unblock);
    hasBlocked = true;
  }
  function unblock() {
    blockers.delete(destination);
    if (blockers.size === 0 && state.dataListening) source.resume();
  }
  function endPipe() {
    if (options?.end === false || destination._isStdio) source.unpipe(destination);
    else destination.end();
  }
  function leave() {
    destination.removeListener('close', leave);
    destination.removeListener('finish', leave);
    source.unpipe(destination);
  }
  function failed(/** @type {unknown} */ error) {
    source.unpipe(destination);
    destination.removeListener('error', failed);
    // This listener must not be what keeps an error from being thrown.
    if (destination.listenerCount('error') > 0) return;
    if ((destination._writableState ?? destination._readableState)?.errorEmitted) destination.emit('error', error);
    else failStream(destination, error);
  }
  /** @type {(from: unknown, request?: {hasUnpiped: boolean}) => void} One `unpipe` undoes one of two equal pipes. */
  function disconnect(from, request) {
    if (from !== source || request?.hasUnpiped !== false) return;
    request.hasUnpiped = true;
    const listeners = { close: leave, finish: leave, drain: unblock, error: failed, unpipe: disconnect };
    for (const [name, listener] of Object.entries(listeners)) destination.removeListener(name, listener);
    source.removeListener('end', endPipe);
    source.removeListener('data', forward);
    isConnected = false;
    // The other destinations would wait for ever for this one's `drain`.
    const isFull = destination._writableState?.needDrain ?? true;
    if (hasBlocked && isFull && (state.isFannedOut || blockers.size > 0)) unblock();
  }

  state.isFannedOut ||= state.pipes.length > 0;
  state.pipes.push(destination);
  if (state.endEmitted) soon(endPipe);
  else source.once('end', endPipe);
  destination.on('unpipe', disconnect);
  source.on('data', forward);
  destination.prependListener('error', failed);
  destination.on('close', leave);
  destination.on('finish', leave);
  destination.emit('pipe', source);
  if (destination.writableNeedDrain === true) block();
  else if (!state.flowing) source.resume();
}

/** @type {(source: any, destination: any) => void} With no destination, all are meant. */
function unpipe(source, destination) {
  const { pipes } = source._readableState;
  const place = destination ? pipes.indexOf(destination) : 0;
  if (place < 0 || pipes.length === 0) return;
  const removed = pipes.splice(place, destination ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { pipe, unpipe };
