// Stream, the base of all streams: an emitter with the `pipe` of Node's first versions.
'use strict';

const EventEmitter = require('../events.js');
const { extend } = require('./common.js');

/**
 * @this {any}
 * @param {object} [options]
 */
function Stream(options) {
  EventEmitter.call(this, options);
}

/** @type {(source: any, destination: any, options: any) => void} */
function connect(source, destination, options) {
  /** @type {[any, string, Function][]} */
  const links = [];
  /** @type {(emitter: any, name: string, listener: Function, how?: string) => void} */
  function link(emitter, name, listener, how = 'on') {
    emitter[how](name, listener);
    links.push([emitter, name, listener]);
  }
  function disconnect() {
    for (const [emitter, name, listener] of links) emitter.removeListener(name, listener);
  }

  link(source, 'data', (/** @type {unknown} */ chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  link(destination, 'drain', () => source.readable && source.resume?.());
  if (!destination._isStdio && options?.end !== false) {
    let isOver = false;
    for (const [name, method] of [['end', 'end'], ['close', 'destroy']]) {
      link(source, name, () => {
        if (isOver) return;
        isOver = true;
        destination[method]?.();
      });
    }
  }
  for (const emitter of [source, destination]) {
    link(emitter, 'error', (/** @type {unknown} */ error) => {
      disconnect();
      if (emitter.listenerCount('error') === 0) emitter.emit('error', error);
    }, 'prependListener');
  }
  link(source, 'end', disconnect);
  link(source, 'close', disconnect);
  link(destination, 'close', disconnect);
}

module.exports = {
  Stream: extend(Stream, EventEmitter, {
    pipe(/** @type {any} */ destination, /** @type {unknown} */ options) {
      connect(this, destination, options);
      destination.emit('pipe', this);
      return destination;
    },
  }),
};
