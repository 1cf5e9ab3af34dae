// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#imagedata
'use strict';

const { errors, isObject, defineInterfaces, domError } = require('../../../host/js/idl.js');
const { serializables } = require('../../../host/js/clone.js');

/** @type {(width: number, height: number, caller: string) => void} */
function requireSize(width, height, caller) {
  if (!width || !height) throw domError(`Failed to ${caller}: The source ${width ? 'height' : 'width'} is 0.`, 'IndexSizeError');
  const problem = core.imageSizeProblem(width, height);
  if (problem) throw new RangeError(`Failed to ${caller}: ${problem}.`);
}

/** @type {(value: unknown) => value is ImageData} */
let isImageData;

class ImageData {
  #data;
  #width;
  #height;

  static {
    isImageData = /** @type {any} */ ((/** @type {unknown} */ value) => isObject(value) && #data in value);
  }

  /** @param {any[]} args a width and a height, perhaps after the data */
  constructor(...args) {
    if (args.length < 2) throw errors.missing('ImageData', 'width', 'height');
    const data = args[0] instanceof Uint8ClampedArray ? args.shift() : null;
    const start = "Failed to construct 'ImageData': The input data";
    if (data && (!data.length || data.length % 4)) throw domError(`${start} length is not a multiple of 4.`, 'InvalidStateError');
    this.#width = args[0] >>> 0;
    this.#height = data && args[1] === undefined ? Math.ceil(data.length / 4 / this.#width) : args[1] >>> 0;
    requireSize(this.#width, this.#height, "construct 'ImageData'");
    const length = 4 * this.#width * this.#height;
    if (data && data.length !== length) throw domError(`${start} length is not equal to (4 * width * height).`, 'IndexSizeError');
    this.#data = data ?? new Uint8ClampedArray(length);
  }

  get data() { return this.#data; }
  get width() { return this.#width; }
  get height() { return this.#height; }
  get colorSpace() { return 'srgb'; }
}
defineInterfaces(ImageData);

serializables.ImageData = {
  describe: (/** @type {unknown} */ value) => (isImageData(value) ? { data: value.data.slice(), width: value.width } : undefined),
  revive: (/** @type {any} */ { data, width }) => new ImageData(data, width),
};

module.exports = { ImageData, isImageData, requireSize };
