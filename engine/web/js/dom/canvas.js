'use strict';
// https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-element

const { errors, defineInterfaces, requireCallback } = require('../../../host/js/idl.js');
const { PICTURE, Surface, pictureOfImage, invalidState, encodeAsUrl, encodeAsBlob } = require('../canvas/surface.js');
const { ATTRIBUTE_CHANGED, innerOf } = require('./wrapper.js');
const { HTMLElement, reflect, countOr } = require('./element.js');

const SIDES = { width: countOr(300), height: countOr(150) };

/** @type {(inner: any) => [number, number]} */
const sizeOf = ({ handle }) =>
  /** @type {any} */ (Object.entries(SIDES).map(([name, { read }]) => read(core.domAttribute(handle, name))));

const makeSurface = (inner) => new Surface(...sizeOf(inner), {
  isWatching: () => core.domIsConnected(inner.handle),
  replaced: (image) => core.domSetImage(inner.handle, image),
  present: () => core.domRepaint(),
});

/** @type {Map<object, { placeholder: PlaceholderHandle, series: number, image: ImageHandle }>} By Inner. */
const transferred = new Map();

core.hooks.placeholderResized = (series, width, height) => {
  for (const [inner, link] of transferred) {
    if (link.series !== series) continue;
    const { handle } = /** @type {any} */ (inner);
    const [oldWidth, oldHeight] = sizeOf(inner);
    if (width !== oldWidth) core.domSetAttribute(handle, 'width', `${width}`);
    if (height !== oldHeight) core.domSetAttribute(handle, 'height', `${height}`);
  }
};

/** Null if it has no pixels. */
function pictureOf(inner) {
  const link = transferred.get(inner);
  const image = link && core.placeholderPicture(link.placeholder);
  if (image) return pictureOfImage(image);
  const surface = link ? new Surface(...sizeOf(inner)) : inner.part(makeSurface);
  return surface.isEmpty ? null : surface.picture;
}

function ownSurface(inner, method) {
  if (transferred.has(inner)) throw invalidState(method, 'The canvas has transferred its control to an OffscreenCanvas.');
  return inner.part(makeSurface);
}

class HTMLCanvasElement extends HTMLElement {
  getContext(type, options = undefined) {
    if (arguments.length === 0) throw errors.missing('getContext', 'contextId');
    return ownSurface(innerOf(this), 'getContext').getContext(this, `${type}`, options, 'CanvasRenderingContext2D');
  }

  transferControlToOffscreen() {
    const inner = innerOf(this);
    if (ownSurface(inner, 'transferControlToOffscreen').context) {
      throw invalidState('transferControlToOffscreen', 'Cannot transfer control from a canvas that has a rendering context.');
    }
    const placeholder = core.placeholderNew();
    const series = core.placeholderSeries(placeholder);
    const image = core.placeholderImage(series);
    transferred.set(inner, { placeholder, series, image });
    core.domSetImage(inner.handle, image);
    return require('../canvas/offscreen.js').newOffscreenCanvas(...sizeOf(inner), series);
  }

  toDataURL(type = undefined, quality = undefined) {
    const picture = pictureOf(innerOf(this));
    return picture ? encodeAsUrl(picture, type, quality) : 'data:,';
  }

  toBlob(callback, type = undefined, quality = undefined) {
    requireCallback(callback, 'toBlob');
    const picture = pictureOf(innerOf(this));
    const give = (blob) => core.asScript(callback, undefined, blob);
    if (picture) encodeAsBlob(picture, type, quality, give);
    else core.queueTask('io', () => give(null), callback);
  }

  [PICTURE](method) {
    const inner = innerOf(this);
    return transferred.has(inner) ? pictureOf(inner) : inner.part(makeSurface).asSource(method);
  }

  [ATTRIBUTE_CHANGED](name) {
    const inner = innerOf(this);
    if (Object.hasOwn(SIDES, name) && !transferred.has(inner)) inner.part(makeSurface).resize(...sizeOf(inner));
  }
}
for (const [name, reflection] of Object.entries(SIDES)) reflect(HTMLCanvasElement, name, reflection);
defineInterfaces(HTMLCanvasElement);

module.exports = { HTMLCanvasElement };
