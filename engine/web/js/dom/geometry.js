'use strict';
// Sizes, places and scrolling. Asking for any of them forces a layout.

const { isObject, toEnum, toInterface } = require('../../../host/js/idl.js');
const { Event, dispatchTrusted } = require('../events.js');
const { innerOf, page } = require('./wrapper.js');

const [BOUNDS, OFFSET, CLIENT, SCROLL] = [0, 1, 2, 3];

/** x, y, width and height, or null. `cause` is the API that asks. */
function measure(element, box, cause) {
  const { handle } = innerOf(element);
  if (!core.domIsConnected(handle)) return null;
  core.domForceLayout(cause);
  return core.domGeometry(handle, box);
}

class DOMRectReadOnly {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    if (new.target === DOMRectReadOnly) Object.freeze(this);
  }

  get left() { return Math.min(this.x, this.x + this.width); }
  get right() { return Math.max(this.x, this.x + this.width); }
  get top() { return Math.min(this.y, this.y + this.height); }
  get bottom() { return Math.max(this.y, this.y + this.height); }

  toJSON() {
    const { x, y, width, height, top, right, bottom, left } = this;
    return { x, y, width, height, top, right, bottom, left };
  }
}

class DOMRect extends DOMRectReadOnly {}

const toElement = toInterface('Element', (value) => value instanceof require('./element.js').Element);

const awaitingScrollEvent = new Set();

function queueScrollEvent(element) {
  awaitingScrollEvent.add(element);
  require('../render_parts.js').runInRenderStep('scroll', fireScrollEvents);
}

function fireScroll(element, type) {
  if (element !== page.document.documentElement) dispatchTrusted(element, new Event(type));
  else dispatchTrusted(page.document, new Event(type, { bubbles: true }));
}

const scrollPosition = (element) =>
  core.domGeometry(innerOf(element).handle, SCROLL)?.slice(0, 2) ?? [0, 0];

/** Runs `scroll`, and owes an event to those of `element` and its ancestors that it moved. */
function watchScrolling(element, scroll) {
  const path = [];
  for (; element; element = element.parentElement) path.push(element);
  const before = path.map((each) => `${scrollPosition(each)}`);
  if (scroll()) path.filter((each, i) => `${scrollPosition(each)}` !== before[i]).forEach(queueScrollEvent);
}

/** https://drafts.csswg.org/cssom-view/#document-run-the-scroll-steps */
function fireScrollEvents() {
  const elements = [...awaitingScrollEvent];
  awaitingScrollEvent.clear();
  // DEVIATION: each turn of the wheel ends at once, where Chromium waits for the last of several.
  for (const type of ['scroll', 'scrollend']) elements.forEach((element) => fireScroll(element, type));
}

/** Takes the arguments of scrollTo or, if `relative`, of scrollBy. */
function scrollElement(element, place, relative, cause) {
  const [first, second] = place;
  const now = measure(element, SCROLL, cause);
  if (!now) return;
  const wanted = typeof first === 'object' ? [first?.left, first?.top] : [first, second];
  const [x, y] = wanted.map((value, axis) => {
    if (value === undefined) return now[axis];
    return (Number.isFinite(Number(value)) ? Number(value) : 0) + (relative ? now[axis] : 0);
  });
  if (core.domScrollTo(innerOf(element).handle, x, y)) queueScrollEvent(element);
}

/** In the order of ScrollAlignment. */
const ALIGNMENTS = ['nearest', 'start', 'center', 'end'];

/** @param {any} how options, or whether to align with the top */
function toAlignments(how) {
  /** @type {any} */
  const { block = 'start', inline = 'nearest' } = isObject(how) ? how : { block: (how ?? true) ? 'start' : 'end' };
  return [toEnum(block, 'block', ALIGNMENTS), toEnum(inline, 'inline', ALIGNMENTS)];
}

/** @type {(element: any, block?: string, inline?: string) => void} */
function reveal(element, block = 'nearest', inline = 'nearest') {
  const [x, y] = [inline, block].map((alignment) => ALIGNMENTS.indexOf(alignment));
  watchScrolling(element, () => core.domScrollIntoView(innerOf(element).handle, x, y));
}

const Geometry = {
  getBoundingClientRect() {
    return new DOMRect(...(measure(this, BOUNDS, 'getBoundingClientRect') ?? []));
  },

  getClientRects() {
    const bounds = measure(this, BOUNDS, 'getClientRects');
    return bounds ? [new DOMRect(...bounds)] : [];
  },

  get offsetParent() {
    return measure(this, OFFSET, 'offsetParent') && core.domOffsetParent(innerOf(this).handle);
  },

  scroll(...place) { scrollElement(this, place, false, 'scroll'); },
  scrollTo(...place) { scrollElement(this, place, false, 'scrollTo'); },
  scrollBy(...distance) { scrollElement(this, distance, true, 'scrollBy'); },

  scrollIntoView(how = undefined) {
    let alignments;
    try {
      alignments = toAlignments(how);
    } catch (error) {
      // Chromium's returns a promise, so a mistake does not stop the script.
      return Promise.reject(error);
    }
    if (measure(this, BOUNDS, 'scrollIntoView')) reveal(this, ...alignments);
    return undefined;
  },
};

for (const [prefix, box] of Object.entries({ offset: OFFSET, client: CLIENT, scroll: SCROLL })) {
  ['Left', 'Top', 'Width', 'Height'].forEach((side, index) => {
    const name = prefix + side;
    /** @this {any} */
    function set(value) { scrollElement(this, [{ [side.toLowerCase()]: value }], false, name); }
    Object.defineProperty(Geometry, name, {
      get() { return Math.round(measure(this, box, name)?.[index] ?? 0) + 0; },
      set: box === SCROLL && index < 2 ? set : undefined,
      configurable: true,
    });
  });
}

module.exports = { Geometry, DOMRect, DOMRectReadOnly, toElement, BOUNDS, scrollElement, scrollPosition, watchScrolling, reveal };
