// The pixels behind a <canvas> or an OffscreenCanvas. Scripts draw on them at once, but they reach
// the screen only in a render step.
'use strict';

const { errors, isObject, domError, toEnum } = require('../../../host/js/idl.js');

/** @typedef {{ image: ImageHandle, width: number, height: number }} Picture */

/**
 * Whatever can be drawn has a method under this name. It gives a Picture, or null if there is
 * nothing to draw yet, and throws if there never will be.
 */
const PICTURE = Symbol('picture');

/** @type {(source: any, method: string) => Picture | null} */
function pictureOf(source, method) {
  if (isObject(source) && source[PICTURE]) return source[PICTURE](method);
  throw errors.wrongType('image', 'an image, a canvas or an ImageBitmap', source);
}

/** @type {(image: ImageHandle) => Picture} */
function pictureOfImage(image) {
  const [width, height] = core.imageSize(image);
  return { image, width, height };
}

/** @type {(method: string, problem: string) => Error} */
const invalidState = (method, problem) => domError(`Failed to execute '${method}': ${problem}`, 'InvalidStateError');

/** @type {Set<Surface>} */
const changed = new Set();

core.hooks.presentCanvases = () => {
  for (const surface of changed) {
    surface.hasChanged = false;
    surface.screen?.present(surface);
  }
  changed.clear();
};

class Surface {
  hasChanged = false;
  isOpaque = false;
  /** @type {any} What getContext has given, and under which name. */
  context = null;
  contextType = '';
  /** Called when the pixels have been cleared or replaced. */
  onReset = () => {};
  /** @type {{ canvas: CanvasHandle, picture: Picture } | null} Made at the first use. */
  #pixels = null;

  /**
   * @param {number} width
   * @param {number} height
   * @param {{ isWatching(): boolean, replaced?(image: ImageHandle | null): void, present(surface: Surface): void } | null} screen
   */
  constructor(width, height, screen = null) {
    this.width = width;
    this.height = height;
    this.screen = screen;
  }

  #allocate() {
    const problem = core.imageSizeProblem(this.width, this.height);
    if (problem) core.warn(`A canvas stays blank: ${problem}.`);
    const [width, height] = problem ? [0, 0] : [this.width, this.height];
    const canvas = core.canvasNew(width, height, this.isOpaque);
    this.#pixels = { canvas, picture: { image: core.canvasImage(canvas), width, height } };
    this.screen?.replaced?.(this.#pixels.picture.image);
    return this.#pixels;
  }

  get canvas() { return (this.#pixels ?? this.#allocate()).canvas; }
  /** Its size is 0 if the canvas is over the limit. */
  get picture() { return (this.#pixels ?? this.#allocate()).picture; }
  get isEmpty() { return this.picture.width * this.picture.height === 0; }

  touch() {
    if (this.hasChanged || !this.screen?.isWatching()) return;
    this.hasChanged = true;
    changed.add(this);
    core.canvasWantFrame();
  }

  /** Leaves its pixels to whoever has its picture. */
  discard() {
    if (this.#pixels) this.screen?.replaced?.(null);
    this.#pixels = null;
  }

  /** @type {(width: number, height: number) => void} It clears, even if the size is the same. */
  resize(width, height) {
    if (this.#pixels && width === this.width && height === this.height) core.canvasReset(this.#pixels.canvas);
    else this.discard();
    this.width = width;
    this.height = height;
    this.onReset();
    this.touch();
  }

  /** @type {(method: string) => Picture | null} For PICTURE. */
  asSource(method) {
    if (this.width && this.height) return this.isEmpty ? null : this.picture;
    throw invalidState(method, 'The image argument is a canvas with a width or height of 0.');
  }

  /** @type {(owner: object, type: string, options: any, className: string) => unknown} */
  getContext(owner, type, options, className) {
    if (this.context) return type === this.contextType ? this.context : null;
    if (type === '2d') {
      this.isOpaque = isObject(options) && !(/** @type {any} */ (options).alpha ?? true);
      this.discard();
      this.context = require('./context.js').newContext(className, owner, this);
    } else if (type === 'bitmaprenderer') {
      this.context = require('./image_bitmap.js').newRenderer(owner, this);
    } else {
      if (/webgl|webgpu/.test(type)) core.warn(`getContext('${type}') gives null: loopscope draws only in 2D. Use --host chromium.`);
      return null;
    }
    this.contextType = type;
    return this.context;
  }
}

/** @type {(type: unknown, quality: unknown) => [type: string, quality: number]} As the encoder takes them. */
function formatOf(type, quality) {
  if (`${type}`.toLowerCase() !== 'image/jpeg') return ['image/png', -1];
  return ['image/jpeg', typeof quality === 'number' && quality >= 0 && quality <= 1 ? quality : 0.92];
}

/** @type {(picture: Picture, type: unknown, quality: unknown) => string} */
function encodeAsUrl({ image }, wantedType, wantedQuality) {
  const [type, quality] = formatOf(wantedType, wantedQuality);
  return `data:${type};base64,${core.encodeAsBase64(image, quality)}`;
}

/** @type {(picture: Picture, type: unknown, quality: unknown, done: (blob: object) => void) => void} */
function encodeAsBlob({ image }, wantedType, wantedQuality, done) {
  const [type, quality] = formatOf(wantedType, wantedQuality);
  core.encodeOnPool(image, quality, (file) => done(new (require('../blob.js').Blob)([file], { type })));
}

/** @type {(type: unknown) => string} An OffscreenCanvas throws for a name that it does not know. */
const toContextType = (type) => toEnum(type, 'contextId', ['2d', 'bitmaprenderer', 'webgl', 'webgl2', 'webgpu']);

module.exports = { PICTURE, Surface, pictureOf, pictureOfImage, invalidState, encodeAsUrl, encodeAsBlob, toContextType };
