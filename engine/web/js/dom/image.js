'use strict';
// https://html.spec.whatwg.org/multipage/images.html#updating-the-image-data

const { defineInterfaces, domError } = require('../../../host/js/idl.js');
const { Event, dispatchTrusted } = require('../events.js');
const { PICTURE, invalidState } = require('../canvas/surface.js');
const { ELEMENT, PARSED, ATTRIBUTE_CHANGED, innerOf } = require('./wrapper.js');
const { HTMLElement, reflect, countOr } = require('./element.js');
const { loadEvent } = require('./scripts.js');
const { cache, blobOf, loadImage } = require('./image_loads.js');

const undecodable = () => domError('The source image cannot be decoded.', 'EncodingError');

/** What an <img> shows, and what it is waiting for. */
class ImageState {
  /** @type {import('../canvas/surface.js').Picture | null} */
  picture = null;
  isLoading = false;
  delaysLoadEvent = false;
  /** Counts the changes of `src`. What an earlier one has started is ignored. */
  request = 0;
  /** @type {{ resolve: () => void, reject: (error: Error) => void }[]} The promises of decode(). */
  decodes = [];

  constructor(inner) {
    this.inner = inner;
  }

  get url() { return core.domAttribute(this.inner.handle, 'src')?.trim() ?? null; }

  /** @param {boolean} mayChangeAgain a script has set `src`, so the load waits for a microtask */
  update(mayChangeAgain) {
    const { url } = this;
    const request = ++this.request;
    for (const { reject } of this.decodes.splice(0)) reject(undecodable());
    if (url === null) {
      if (this.delaysLoadEvent) core.queueTask('event', () => this.release(request), 'image loader');
      return this.show(null);
    }
    if (!this.delaysLoadEvent) loadEvent.block();
    this.delaysLoadEvent = true;
    this.isLoading = url !== '';
    const blob = cache.has(url) ? undefined : blobOf(url);
    const start = () => {
      if (url && request === this.request) loadImage(url, blob, (picture) => this.finish(request, picture));
      else this.finish(request, null);
    };
    if (cache.has(url) || !mayChangeAgain) start();
    else core.queueJob('microtask', start, 'image loader');
  }

  show(picture) {
    this.picture = picture;
    this.isLoading = false;
    core.domSetImage(this.inner.handle, picture?.image ?? null, !picture);
  }

  finish(request, picture) {
    if (request !== this.request) return;
    const type = picture ? 'load' : 'error';
    const { node } = this.inner;
    core.queueTask('event', () => {
      if (request === this.request) dispatchTrusted(node, new Event(type));
      this.release(request);
    }, type);
    this.show(picture);
    this.settleDecodes();
  }

  release(request) {
    if (request !== this.request) return;
    this.delaysLoadEvent = false;
    loadEvent.unblock();
  }

  settleDecodes() {
    for (const { resolve, reject } of this.decodes.splice(0)) {
      if (this.picture) core.queueTask('io', resolve, 'decode');
      else reject(undecodable());
    }
  }
}

const makeState = (inner) => new ImageState(inner);
/** @type {(image: any) => ImageState} */
const stateOf = (image) => innerOf(image).part(makeState);

const SIDE = countOr(NaN);

/** That of its content box if it has one, or else what its attribute or its picture says. */
function sideOf(image, name) {
  const laidOut = image.isConnected && image.offsetWidth + image.offsetHeight > 0;
  if (laidOut) {
    const style = require('./style.js').getComputedStyle(image);
    const [size, ...edges] = name === 'width' ? [image.clientWidth, 'left', 'right'] : [image.clientHeight, 'top', 'bottom'];
    return Math.round(edges.reduce((rest, edge) => rest - Number.parseFloat(style.getPropertyValue(`padding-${edge}`)), size));
  }
  const written = Number(SIDE.read(image.getAttribute(name)));
  return Number.isNaN(written) ? stateOf(image).picture?.[name] ?? 0 : written;
}

class HTMLImageElement extends HTMLElement {
  get complete() { return !stateOf(this).isLoading; }
  get naturalWidth() { return stateOf(this).picture?.width ?? 0; }
  get naturalHeight() { return stateOf(this).picture?.height ?? 0; }
  get width() { return sideOf(this, 'width'); }
  set width(width) { this.setAttribute('width', width >>> 0); }
  get height() { return sideOf(this, 'height'); }
  set height(height) { this.setAttribute('height', height >>> 0); }
  get currentSrc() { return stateOf(this).isLoading ? '' : this.src; }
  set src(url) { this.setAttribute('src', url); }

  get src() {
    const { url } = stateOf(this);
    const { URL } = require('../blob.js');
    const href = require('../session.js').address();
    return url !== null && URL.canParse(url, href) ? new URL(url, href).href : url ?? '';
  }

  decode() {
    const state = stateOf(this);
    return new Promise((resolve, reject) => {
      state.decodes.push({ resolve: () => resolve(undefined), reject });
      if (!state.isLoading) state.settleDecodes();
    });
  }

  [PICTURE](method) {
    const { picture, isLoading, url } = stateOf(this);
    if (!picture && !isLoading && url) throw invalidState(method, "The HTMLImageElement provided is in the 'broken' state.");
    return picture;
  }

  [PARSED]() { stateOf(this).update(false); }

  [ATTRIBUTE_CHANGED](name) {
    if (name === 'src') stateOf(this).update(true);
  }
}
reflect(HTMLImageElement, 'alt srcset sizes loading decoding crossOrigin');
defineInterfaces(HTMLImageElement);

function Image(width = undefined, height = undefined) {
  if (!new.target) throw new TypeError("Failed to construct 'Image': Please use the 'new' operator.");
  const image = core.domCreate(ELEMENT, 'img');
  if (width !== undefined) image.width = width;
  if (height !== undefined) image.height = height;
  return image;
}
Object.defineProperty(Image, 'prototype', { value: HTMLImageElement.prototype, writable: false });

module.exports = { HTMLImageElement, Image };
