'use strict';
// Fetches and decodes each image once, for elements and style sheets alike.

const { scope } = require('../scope.js');
const { pictureOfImage } = require('../canvas/surface.js');

/** @typedef {import('../canvas/surface.js').Picture} Picture */
/** @typedef {(picture: Picture | null) => void} Waiter */

/** Past this many pixels the oldest are forgotten, and loaded again if they are wanted. */
const MOST_CACHED_PIXELS = 32e6;

/** @type {Map<string, Picture>} By URL. */
const cache = new Map();
let cachedPixels = 0;
/** @type {Map<string, Waiter[]>} */
const loading = new Map();
/** @type {Map<string, Picture>} Backgrounds, which C borrows. */
const styleImages = new Map();

const isData = (url) => /^data:/i.test(url);

/** @type {(url: string, picture: Picture) => void} */
function forget(url, { width, height }) {
  cache.delete(url);
  cachedPixels -= width * height;
  // Only such a background can be had again within a paint, and so without a flicker.
  if (isData(url) && styleImages.delete(url)) core.domForgetStyleImage(url);
}

/** @type {(url: string, result: ImageHandle | string, name: string) => void} */
function finish(url, result, name) {
  let picture = null;
  if (typeof result === 'string') {
    core.warn(`${result.startsWith(`${url} `) ? 'An image' : `The image ${name}`} did not load: ${result.replace(/\.$/, '')}.`);
  } else {
    cache.set(url, picture = pictureOfImage(result));
    cachedPixels += picture.width * picture.height;
    for (const [oldUrl, old] of cache) {
      if (cachedPixels <= MOST_CACHED_PIXELS) break;
      forget(oldUrl, old);
    }
  }
  const waiters = loading.get(url) ?? [];
  loading.delete(url);
  for (const waiter of waiters) waiter(picture);
}

/** @type {(url: string) => any} What a blob: URL holds now, since it may be revoked before it is loaded. */
const blobOf = (url) => (/^(blob|data):/i.test(url) ? require('../blob.js').blobAt(url) ?? null : undefined);

/** @type {(url: string, done: (result: ImageHandle | string) => void) => void} */
function download(url, done) {
  require('../../../host/js/network.js').sendOrFail({ url, method: 'GET' }, (reply) => {
    try {
      core.loadImage(null, require('../downloads.js').bodyOf(reply), done);
    } catch (error) {
      done(error.message);
    }
  });
}

/** @type {(url: string, blob: any, waiter: Waiter) => void} It is called at once if the image is at hand. */
function loadImage(url, blob, waiter) {
  if (cache.has(url)) return waiter(cache.get(url) ?? null);
  if (loading.has(url)) return void loading.get(url)?.push(waiter);
  loading.set(url, [waiter]);
  const name = url.length > 60 ? `${url.slice(0, 40)}…` : url;
  const done = (result) => finish(url, result, name);
  if (blob === null) return done('that URL holds nothing');
  const bytes = blob && require('../blob.js').bytesOf(blob);
  if (isData(url)) return done(core.decodeImage(bytes));
  const remote = !blob && require('../downloads.js').remoteUrl(url);
  if (remote) return download(remote, done);
  try {
    core.loadImage(blob ? null : core.resolveUrl(scope.path, url), bytes, done);
  } catch (error) {
    done(error.message);
  }
}

/** DEVIATION: a background is asked for when it is first painted, so the load event does not wait for it. */
function loadStyleImage(url) {
  loadImage(url, blobOf(url), (picture) => {
    if (!picture) return;
    styleImages.set(url, picture);
    core.domSetStyleImage(url, picture.image);
  });
}

module.exports = { cache, blobOf, loadImage, loadStyleImage };
