// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#images-2
'use strict';

const { errors, isObject, defineInterfaces, BY_HOST, requireHost, toDictionary, domError } = require('../../../host/js/idl.js');
const { serializables } = require('../../../host/js/clone.js');
const { PICTURE, Surface, pictureOf, pictureOfImage, invalidState } = require('./surface.js');
const { Painter, upright, drawPart } = require('./painter.js');
const { isImageData } = require('./image_data.js');

/** @typedef {import('./surface.js').Picture} Picture */

/** @type {(picture: Picture, from?: number[], width?: number, height?: number, isFlipped?: boolean) => Picture} */
function copyOf(picture, from = [0, 0, picture.width, picture.height], width = from[2], height = from[3], isFlipped = false) {
  const painter = new Painter(new Surface(width, height));
  if (isFlipped) painter.setMatrix([1, 0, 0, -1, 0, height]);
  drawPart(painter, picture, from, [0, 0, width, height]);
  return painter.surface.picture;
}

/** @type {(value: unknown) => Picture | null | undefined} Null once it is closed, and undefined for other things. */
let pictureIn;

class ImageBitmap {
  #picture;

  static {
    pictureIn = (value) => (isObject(value) && #picture in value ? value.#picture : undefined);
  }

  /** @param {unknown} [key] @param {Picture | null} picture */
  constructor(key = undefined, picture = null) {
    requireHost(key);
    this.#picture = picture;
  }

  get width() { return this.#picture?.width ?? 0; }
  get height() { return this.#picture?.height ?? 0; }
  close() { this.#picture = null; }

  /** @param {string} method */
  [PICTURE](method) {
    if (!this.#picture) throw invalidState(method, 'The image source is detached.');
    return this.#picture;
  }
}

serializables.ImageBitmap = {
  describe(/** @type {unknown} */ value) {
    const picture = pictureIn(value);
    if (picture === null) throw domError('An ImageBitmap is detached and could not be cloned.', 'DataCloneError');
    return picture && { width: picture.width, height: picture.height, bytes: core.imageBytes(picture.image) };
  },
  revive: (/** @type {any} */ { width, height, bytes }) =>
    new ImageBitmap(BY_HOST, { image: core.imageFromBytes(width, height, bytes), width, height }),
  transfer: { is: (/** @type {unknown} */ value) => pictureIn(value) !== undefined, giveUp: ImageBitmap.prototype.close },
};

/** @type {(source: any) => Picture | null} */
function pictureAtHand(source) {
  if (!isImageData(source)) return pictureOf(source, 'createImageBitmap');
  const surface = new Surface(source.width, source.height);
  core.canvasPutPixels(surface.canvas, 0, 0, source.width, source.height, source.data, 4 * source.width);
  return surface.picture;
}

/** @type {(picture: Picture | null, args: any[]) => ImageBitmap} */
function bitmapFrom(picture, args) {
  if (!picture) throw domError('The source image could not be decoded.', 'InvalidStateError');
  const from = args.length < 4 ? [0, 0, picture.width, picture.height] : upright(args[0] | 0, args[1] | 0, args[2] | 0, args[3] | 0);
  if (!from[2] || !from[3]) throw new RangeError("Failed to execute 'createImageBitmap': The crop rect is empty.");
  const { resizeWidth, resizeHeight, imageOrientation } = toDictionary(args[args.length < 4 ? 0 : 4], 'options');
  const width = (resizeWidth ?? Math.ceil((from[2] * (resizeHeight ?? from[3])) / from[3])) >>> 0;
  const height = (resizeHeight ?? Math.ceil((from[3] * width) / from[2])) >>> 0;
  const problem = width && height ? core.imageSizeProblem(width, height) : 'it would be empty';
  if (problem) throw invalidState('createImageBitmap', `${problem}.`);
  return new ImageBitmap(BY_HOST, copyOf(picture, from, width, height, imageOrientation === 'flipY'));
}

/** @type {(source: unknown, ...args: unknown[]) => Promise<ImageBitmap>} */
function createImageBitmap(source, ...args) {
  const { Blob, bytesOf } = require('../blob.js');
  return new Promise((resolve, reject) => {
    if (!(source instanceof Blob)) return resolve(bitmapFrom(pictureAtHand(source), args));
    core.loadImage(null, bytesOf(source), (result) => {
      try {
        resolve(bitmapFrom(typeof result === 'string' ? null : pictureOfImage(result), args));
      } catch (error) {
        reject(error);
      }
    });
  });
}

/** DEVIATION: a bitmap of another size is scaled to the canvas's, and so is not quite as sharp. */
class ImageBitmapRenderingContext {
  #owner;
  #painter;

  /** @param {unknown} [key] @param {object} [owner] @param {any} [surface] */
  constructor(key = undefined, owner = undefined, surface = undefined) {
    requireHost(key);
    this.#owner = owner;
    this.#painter = new Painter(surface);
  }

  get canvas() { return this.#owner; }

  /** @param {any} bitmap */
  transferFromImageBitmap(bitmap) {
    if (bitmap !== null && pictureIn(bitmap) === undefined) throw errors.wrongType('bitmap', 'an ImageBitmap', bitmap);
    const picture = bitmap && pictureOf(bitmap, 'transferFromImageBitmap');
    const { surface } = this.#painter;
    surface.resize(surface.width, surface.height);
    if (picture) drawPart(this.#painter, picture, [0, 0, picture.width, picture.height], [0, 0, surface.width, surface.height]);
    bitmap?.close();
  }
}
defineInterfaces(ImageBitmap, ImageBitmapRenderingContext);

/** @type {(owner: object, surface: unknown) => object} */
const newRenderer = (owner, surface) => new ImageBitmapRenderingContext(BY_HOST, owner, surface);

module.exports = { ImageBitmap, ImageBitmapRenderingContext, createImageBitmap, newRenderer, copyOf };
