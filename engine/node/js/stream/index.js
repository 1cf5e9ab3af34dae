// node:stream and node:stream/promises.
'use strict';

const { checkType } = require('../errors.js');
const { watchMissing } = require('../missing.js');
const { Duplex, PassThrough, Transform } = require('./duplex.js');
const { addAbortSignal, finished, tearDown } = require('./finished.js');
const { Stream } = require('./legacy.js');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = require('./lifetime.js');
const { pipeline, promisedPipeline } = require('./pipeline.js');
const { Readable } = require('./readable.js');
const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = require('./status.js');
const { Writable } = require('./writable.js');

require('../output.js').becomeStreams();
for (const Class of [Readable, Writable, Duplex]) watchMissing(Class, Class.name);

const promises = {
  /** @type {(stream: unknown, options?: any) => Promise<void>} */
  finished(stream, options) {
    if (options?.cleanup) checkType(options.cleanup, 'boolean', 'cleanup');
    return new Promise((resolve, reject) => {
      const stopWatching = finished(stream, options, (/** @type {unknown} */ error) => {
        if (options?.cleanup) stopWatching();
        if (error) reject(error);
        else resolve();
      });
    });
  },
  pipeline: promisedPipeline,
};

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
Object.assign(finished, { [PROMISIFIED]: promises.finished });
Object.assign(pipeline, { [PROMISIFIED]: promises.pipeline });

module.exports = Object.assign(Stream, {
  Duplex,
  PassThrough,
  Readable,
  Stream,
  Transform,
  Writable,
  addAbortSignal,
  destroy: tearDown,
  finished,
  getDefaultHighWaterMark,
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  pipeline,
  promises,
  setDefaultHighWaterMark,
});
