// https://html.spec.whatwg.org/multipage/canvas.html#the-offscreencanvas-interface
'use strict';

const { errors, isObject, defineInterfaces, BY_HOST, toDelay, toDictionary, domError } = require('../../../host/js/idl.js');
const { serializables } = require('../../../host/js/clone.js');
const { EventTarget } = require('../events.js');
const { PICTURE, Surface, invalidState, encodeAsBlob, toContextType } = require('./surface.js');
const { ImageBitmap } = require('./image_bitmap.js');

/** @type {(width: number, height: number, series: number) => OffscreenCanvas} `series` is its placeholder's, or 0. */
let newOffscreenCanvas;

class OffscreenCanvas extends EventTarget {
  #surface;
  #series = 0;
  #isDetached = false;

  static {
    newOffscreenCanvas = (width, height, series) => {
      const canvas = new OffscreenCanvas(width, height);
      canvas.#series = series;
      const present = (/** @type {Surface} */ surface) => surface.isEmpty || core.placeholderPresent(surface.picture.image, series);
      if (series) canvas.#surface.screen = { isWatching: () => true, present };
      return canvas;
    };
    const is = (/** @type {unknown} */ value) => isObject(value) && #surface in value;
    serializables.OffscreenCanvas = {
      describe(/** @type {OffscreenCanvas} */ canvas, /** @type {boolean} */ isTransferred) {
        if (!is(canvas)) return undefined;
        const start = 'An OffscreenCanvas could not be cloned because it';
        if (!isTransferred || canvas.#isDetached) throw domError(`${start} was ${isTransferred ? 'detached' : 'not transferred'}.`, 'DataCloneError');
        if (canvas.#surface.context) throw domError(`${start} had a rendering context.`, 'InvalidStateError');
        return { width: canvas.width, height: canvas.height, series: canvas.#series };
      },
      revive: (/** @type {any} */ { width, height, series }) => newOffscreenCanvas(width, height, series),
      transfer: {
        is,
        /** @this {OffscreenCanvas} */
        giveUp() {
          this.#isDetached = true;
          this.#surface.screen = null;
          this.#surface.resize(0, 0);
        },
      },
    };
  }

  /** @param {unknown} width @param {unknown} height */
  constructor(width, height) {
    super();
    if (arguments.length < 2) throw errors.missing('OffscreenCanvas', 'width', 'height');
    this.#surface = new Surface(toDelay(width, 'width'), toDelay(height, 'height'));
  }

  /** @param {string} method */
  #attached(method) {
    if (this.#isDetached) throw invalidState(method, 'The OffscreenCanvas is detached.');
    return this.#surface;
  }

  get width() { return this.#surface.width; }
  set width(width) { this.#surface.resize(toDelay(width, 'width'), this.#surface.height); }
  get height() { return this.#surface.height; }
  set height(height) { this.#surface.resize(this.#surface.width, toDelay(height, 'height')); }

  /** @type {(type: unknown, options?: unknown) => unknown} */
  getContext(type, options = undefined) {
    return this.#attached('getContext').getContext(this, toContextType(type), options, 'OffscreenCanvasRenderingContext2D');
  }

  transferToImageBitmap() {
    const surface = this.#attached('transferToImageBitmap');
    if (!surface.context) throw invalidState('transferToImageBitmap', 'The OffscreenCanvas has no context.');
    const bitmap = new ImageBitmap(BY_HOST, surface.picture);
    surface.discard();
    return bitmap;
  }

  convertToBlob(options = undefined) {
    return new Promise((resolve) => {
      const surface = this.#attached('convertToBlob');
      if (surface.isEmpty) throw domError("Failed to execute 'convertToBlob': The size of the OffscreenCanvas is zero.", 'IndexSizeError');
      const { type, quality } = toDictionary(options, 'options');
      encodeAsBlob(surface.picture, type, quality, resolve);
    });
  }

  /** @param {string} method */
  [PICTURE](method) { return this.#attached(method).asSource(method); }
}
defineInterfaces(OffscreenCanvas);

module.exports = { OffscreenCanvas, newOffscreenCanvas };
