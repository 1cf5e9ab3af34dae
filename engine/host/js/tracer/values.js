// Records values. An object has a number, and a record of its own whenever one level of it changes.
'use strict';

const { earlier, isObject } = require('./debugger.js');
const { Key, Remark, functionText, nameOf, primitiveText, shapeOf, summaryOf } = require('./shapes.js');
const { shorten } = require('./source.js');

/** How many items are read for one value, and in one look at all of them. */
const ITEMS_OF_A_VALUE = 400;
const ITEMS_OF_A_LOOK = 2000;
/** A long run with a large state would take minutes, so once it has read a million items its looks are smaller. */
const ITEMS_OF_A_RUN = 1_000_000;
const ITEMS_OF_A_LATE_LOOK = 300;
const BRIEF_SIZE = 20;

/**
 * @typedef {object} Watched
 * @property {number} id
 * @property {import('./shapes.js').Shape | null} shape as it was recorded last
 * @property {DebuggerObject} object
 * @property {boolean} isFixed it is a function, or a promise, which says itself when it settles
 * @property {Watched[]} parts the objects among its items
 * @property {number} look in which it was read last
 * @property {number} levels of it that were read then
 */

/** @type {WeakMap<DebuggerObject, Watched>} */
const watched = new WeakMap();
/** @type {WeakMap<DebuggerObject, string>} */
const functionTexts = new WeakMap();
let objectCount = 0;

let look = 0;
let itemsLeft = 0;
let itemsOfAValue = 0;
let itemsRead = 0;
let tellsChanges = false;
/** @type {Watched[]} those that there was no room for */
let unread = [];

/** @type {{promiseSeen: (promise: DebuggerObject) => void}} */
const hooks = { promiseSeen() {} };

/** @param {DebuggerObject} object */
function watchedOf(object) {
  let known = watched.get(object);
  if (!known) watched.set(object, (known = { id: earlier.id + ++objectCount, object, isFixed: object.callable, shape: null, parts: [], look: 0, levels: 0 }));
  return known;
}

/**
 * As a record holds it: its text, or for an object "#12 [Array]".
 * @param {unknown} value
 * @returns {string}
 */
function encode(value) {
  if (value instanceof Key || value instanceof Remark) return String(value);
  if (!isObject(value)) return primitiveText(value);
  if (!value.callable) return `#${watchedOf(value).id} ${summaryOf(value)}`;
  const text = functionTexts.get(value) ?? functionText(value);
  functionTexts.set(value, text);
  return text;
}

/** @type {(a: any, b: any) => boolean} */
const isSameItem = (a, b) =>
  Object.is(a, b) || ((a instanceof Key || a instanceof Remark) && a.constructor === b?.constructor && a.valueOf() === b.valueOf());

/**
 * @param {Watched} known
 * @param {import('./shapes.js').Shape | null} shape
 */
function update(known, shape) {
  const old = known.shape;
  if (old === shape) return;
  if (old && shape && old.open === shape.open && old.items.length === shape.items.length &&
      old.items.every((item, index) => isSameItem(item, shape.items[index]))) return;
  known.shape = shape;
  known.parts = shape?.items.filter(isObject).map(watchedOf) ?? [];
  const items = shape?.items.map((item, index) => (index % 3 === 1 ? item : encode(item)));
  core.record({ type: 'object', id: known.id, changed: Boolean(tellsChanges && old && shape), ...shape, items });
}

/** @param {Watched} known */
function read(known) {
  const { object } = known;
  if (object.isPromise) hooks.promiseSeen(object);
  update(known, shapeOf(object));
  known.isFixed = object.isPromise;
  itemsLeft -= 1 + (known.shape?.items.length ?? 0) / 3;
}

/**
 * Brings the records of a value's objects up to date, those nearest the top first.
 * @param {unknown} value
 */
function refresh(value) {
  if (typeof value !== 'object' || value === null) return;
  const top = watchedOf(/** @type {DebuggerObject} */ (value));
  if (top.isFixed && top.parts.length === 0) return;
  const floor = Math.max(itemsLeft - itemsOfAValue, 0);
  let objects = [top];
  for (let levels = core.valueDepth; levels > 0 && objects.length > 0; levels--) {
    /** @type {Watched[]} */
    const next = [];
    for (let i = 0; i < objects.length; i++) {
      const known = objects[i];
      const isRead = known.isFixed || known.look === look;
      if (!isRead && itemsLeft <= floor) {
        if (known.shape) unread.push(known);
      } else if (known.look !== look || known.levels < levels) {
        if (!isRead) read(known);
        known.look = look;
        known.levels = levels;
        if (levels > 1 && known.parts.length > 0) next.push(...known.parts);
      }
    }
    objects = next;
  }
}

/**
 * Reads each object at most once, however many values hold it.
 * @param {boolean} isByTheStep whether what has changed is the doing of the running step
 * @param {() => void} refreshAll
 */
function lookAround(isByTheStep, refreshAll) {
  look++;
  const items = itemsRead < ITEMS_OF_A_RUN ? ITEMS_OF_A_LOOK : ITEMS_OF_A_LATE_LOOK;
  itemsLeft = items;
  itemsOfAValue = Math.min(ITEMS_OF_A_VALUE, items / 2);
  tellsChanges = isByTheStep;
  refreshAll();
  itemsRead += items - itemsLeft;
  // An old record of one of these might no longer be true.
  for (const known of unread) if (known.look !== look) update(known, null);
  unread = [];
}

/**
 * Encodes a value that no variable need hold.
 * @param {unknown} value
 */
function capture(value) {
  if (isObject(value)) lookAround(false, () => refresh(value));
  return encode(value);
}

/**
 * For a promise that has settled, wherever it is held.
 * @param {DebuggerObject} object
 */
function refreshIfWatched(object) {
  const known = watched.get(object);
  if (!known?.shape) return;
  known.isFixed = false;
  lookAround(true, () => refresh(object));
}

/**
 * As an argument in a call's label.
 * @param {unknown} value
 */
function brief(value) {
  if (typeof value === 'string' && value.length > BRIEF_SIZE) return primitiveText(shorten(value, BRIEF_SIZE));
  if (!isObject(value)) return shorten(primitiveText(value), BRIEF_SIZE + 2);
  if (value.callable) return nameOf(value) || '…';
  const summary = summaryOf(value);
  return { '[Object]': '{…}', '[Array]': '[…]' }[summary] ?? summary.slice(1, -1);
}

module.exports = { brief, capture, encode, hooks, lookAround, refresh, refreshIfWatched };
