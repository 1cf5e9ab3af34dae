'use strict';
// https://w3c.github.io/IntersectionObserver/. The render step finds what has changed, and a task
// tells the callbacks after the paint.

const {
  defineInterfaces, defineRecord, domError, isObject, requireCallback, toDictionary, toDouble, toSequence,
} = require('../../../host/js/idl.js');
const { now } = require('../../../host/js/time_origin.js');
const { watchRenderSteps, unwatchRenderSteps } = require('../render_parts.js');
const { DOMRectReadOnly, toElement } = require('./geometry.js');
const { innerOf, page } = require('./wrapper.js');

const [IntersectionObserverEntry, newEntry] = defineRecord('IntersectionObserverEntry',
  'time rootBounds boundingClientRect intersectionRect isIntersecting intersectionRatio target');

/** @type {Sides} */
const NOWHERE = [0, 0, 0, 0];

/** Top, right, bottom and left, each a number and its unit. */
function parseMargin(text) {
  const words = text.split(/\s+/).filter(Boolean);
  const sides = (words.length ? words : ['0px']).map((word) => /^([+-]?\d*\.?\d+(?:e[+-]?\d+)?)(px|%)$/.exec(word.toLowerCase()));
  if (sides.length > 4 || sides.includes(null)) {
    throw domError("Failed to construct 'IntersectionObserver': rootMargin must be specified in pixels or percent.", 'SyntaxError');
  }
  const [top, right = top, bottom = top, left = right] = sides.map(([, size, unit]) => ({ size: unit === 'px' ? Math.floor(size) : +size, unit }));
  return [top, right, bottom, left];
}

function parseThresholds(value) {
  const list = isObject(value) ? toSequence(value, 'threshold', toDouble) : [toDouble(value, 'threshold')];
  if (list.some((threshold) => threshold < 0 || threshold > 1)) {
    throw new RangeError("Failed to construct 'IntersectionObserver': Threshold values must be numbers between 0 and 1");
  }
  return Object.freeze(list.length ? list.sort((a, b) => a - b) : [0]);
}

function withMargin([x, y, width, height], margin) {
  const [top, right, bottom, left] = margin.map(({ size, unit }, side) => (unit === 'px' ? size : size / 100 * (side % 2 ? width : height)));
  return [x - left, y - top, Math.max(width + left + right, 0), Math.max(height + top + bottom, 0)];
}

/** Boxes that only touch intersect too. */
function intersect(a, b) {
  const [x, y] = [0, 1].map((axis) => Math.max(a[axis], b[axis]));
  const [right, bottom] = [0, 1].map((axis) => Math.min(a[axis] + a[axis + 2], b[axis] + b[axis + 2]));
  return right >= x && bottom >= y ? [x, y, right - x, bottom - y] : null;
}

/** Layout has single precision, and its rounding must not keep a whole box from a threshold of 1. */
function shareOf(part, whole) {
  const share = (axis) => (whole[axis] - part[axis] < 1 / 64 ? 1 : part[axis] / whole[axis]);
  return share(2) * share(3);
}

/** @type {Set<Watcher>} Those that observe something, or have entries. */
const watchers = new Set();
/** @type {(() => void)[]} Each queues one entry that this frame has found. */
let changes = [];
let isDeliveryQueued = false;

/** The hidden side of an IntersectionObserver. */
class Watcher {
  /** @type {Map<any, number>} How many thresholds each had reached when it was last reported. */
  targets = new Map();
  entries = [];
  /** The line that last asked it to observe. */
  site = 0;

  constructor(observer, callback, { root = null, rootMargin = '', threshold = 0 }) {
    this.observer = observer;
    this.callback = callback;
    this.root = root === null || root === page.document ? root : toElement(root, 'root');
    this.margin = parseMargin(`${rootMargin}`);
    this.thresholds = parseThresholds(threshold);
  }

  /** https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo */
  findChange(target) {
    const root = this.root && this.root !== page.document ? innerOf(this.root).handle : null;
    const [bounds = NOWHERE, rootBox, unclipped] = core.domObservedPlace(innerOf(target).handle, root);
    const rootBounds = rootBox ? withMargin(rootBox, this.margin) : NOWHERE;
    const common = unclipped && intersect(unclipped, rootBounds);
    const ratio = common ? shareOf(common, bounds) : 0;
    const reached = common ? this.thresholds.filter((threshold) => threshold <= ratio).length : 0;
    if (reached === this.targets.get(target)) return;
    changes.push(() => {
      this.targets.set(target, reached);
      const rects = [rootBounds, bounds, common ?? NOWHERE].map((sides) => new DOMRectReadOnly(...sides));
      // DEVIATION: in Chromium a target intersects only once it has reached the lowest threshold.
      this.entries.push(newEntry(now(), ...rects, reached > 0, ratio, target));
      if (!isDeliveryQueued) core.queueTask('intersection', deliver, this.callback, 0, this.site);
      isDeliveryQueued = true;
    });
  }
}

function findChanges() {
  changes = [];
  for (const watcher of watchers) {
    for (const target of watcher.targets.keys()) watcher.findChange(target);
    if (watcher.targets.size === 0 && watcher.entries.length === 0) watchers.delete(watcher);
  }
  if (watchers.size === 0) unwatchRenderSteps('intersections');
  return changes.length > 0;
}

function queueEntries() {
  for (const queue of changes.splice(0)) queue();
}

/** https://w3c.github.io/IntersectionObserver/#notify-intersection-observers-algo */
function deliver() {
  isDeliveryQueued = false;
  for (const { entries, callback, observer } of [...watchers]) {
    if (entries.length) core.invoke(callback, observer, entries.splice(0), observer);
  }
}

class IntersectionObserver {
  #watcher;

  constructor(callback, options = undefined) {
    requireCallback(callback, 'IntersectionObserver');
    this.#watcher = new Watcher(this, callback, toDictionary(options, 'options'));
  }

  get root() { return this.#watcher.root; }
  get rootMargin() { return this.#watcher.margin.map(({ size, unit }) => size + unit).join(' '); }
  get thresholds() { return this.#watcher.thresholds; }

  observe(target) {
    const watcher = this.#watcher;
    if (watcher.targets.has(toElement(target, 'target'))) return;
    watcher.targets.set(target, -1);
    watcher.site = core.messageSite();
    watchers.add(watcher);
    watchRenderSteps('intersections', findChanges, queueEntries);
    core.requestFrame('intersections');
  }

  /** DEVIATION: as in Chromium, these two also drop the entries that wait. */
  unobserve(target) {
    const watcher = this.#watcher;
    watcher.targets.delete(toElement(target, 'target'));
    watcher.entries.push(...watcher.entries.splice(0).filter((entry) => entry.target !== target));
  }

  disconnect() {
    this.#watcher.targets.clear();
    this.#watcher.entries.length = 0;
  }

  takeRecords() { return this.#watcher.entries.splice(0); }
}
defineInterfaces(IntersectionObserver);

module.exports = { IntersectionObserver, IntersectionObserverEntry };
