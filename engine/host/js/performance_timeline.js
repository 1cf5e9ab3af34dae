// https://w3c.github.io/performance-timeline/, with user timing and long tasks.
'use strict';

const { tagClasses, misuse, requireCallback, BY_HOST, requireHost } = require('./globals.js');
const { performance } = require('./performance.js');

/** Of each kind that a script cannot clear. */
const ENTRIES_KEPT = 200;

class PerformanceEntry {
  /**
   * @param {unknown} key
   * @param {{name: string, entryType: string, startTime: number, duration: number}} fields
   */
  constructor(key, fields) {
    requireHost(key);
    this.name = fields.name;
    this.entryType = fields.entryType;
    this.startTime = fields.startTime;
    this.duration = fields.duration;
    Object.freeze(Object.assign(this, fields));
  }

  toJSON() { return { ...this }; }
}
class PerformanceMark extends PerformanceEntry {}
class PerformanceMeasure extends PerformanceEntry {}
class PerformanceLongTaskTiming extends PerformanceEntry {}

class PerformanceObserverEntryList {
  #entries;

  /** @param {PerformanceEntry[]} entries */
  constructor(entries) { this.#entries = [...entries].sort((a, b) => a.startTime - b.startTime); }

  getEntries() { return [...this.#entries]; }
  /** @param {string} type */
  getEntriesByType(type) { return this.#entries.filter((entry) => entry.entryType === type); }
  /** @type {(name: string, type?: string) => PerformanceEntry[]} */
  getEntriesByName(name, type = undefined) {
    return (type ? this.getEntriesByType(type) : this.#entries).filter((entry) => entry.name === name);
  }
}

/** @type {Record<string, PerformanceEntry[]>} */
const buffers = {
  __proto__: /** @type {any} */ (null), [core.isNode ? 'function' : 'longtask']: [], mark: [], measure: [],
};

/** @type {Map<PerformanceObserver, {callback: Function, types: Set<string>, entries: PerformanceEntry[]}>} */
const observers = new Map();
let isDeliveryQueued = false;

function deliver() {
  isDeliveryQueued = false;
  for (const [observer, { callback, entries }] of [...observers]) {
    if (!entries.length) continue;
    core.invoke(callback, observer, new PerformanceObserverEntryList(entries.splice(0)), observer);
  }
}

function queueDelivery() {
  if (!isDeliveryQueued) core.queueTask('event', deliver, 'PerformanceObserver');
  isDeliveryQueued = true;
}

class PerformanceObserver {
  #callback;

  /** @param {Function} callback */
  constructor(callback) {
    requireCallback(callback, 'PerformanceObserver');
    this.#callback = callback;
  }

  static get supportedEntryTypes() { return Object.keys(buffers); }

  /** @param {{entryTypes?: string[], type?: string, buffered?: boolean}} options */
  observe({ entryTypes, type, buffered } = {}) {
    if (!entryTypes === !type) throw misuse('observe() needs either entryTypes or type.', 'ERR_MISSING_ARGS');
    const state = observers.get(this) ?? { callback: this.#callback, types: new Set(), entries: [] };
    observers.set(this, state);
    if (entryTypes) state.types.clear();
    for (const each of entryTypes ?? [`${type}`]) {
      if (each in buffers) state.types.add(each);
      else core.warn(`PerformanceObserver does not support the entry type "${each}".`);
    }
    if (type && buffered && buffers[type]?.length) {
      state.entries = state.entries.concat(buffers[type]);
      queueDelivery();
    }
  }

  takeRecords() { return observers.get(this)?.entries.splice(0) ?? []; }

  disconnect() {
    this.takeRecords();
    observers.delete(this);
  }
}

/** @type {(Class: typeof PerformanceEntry, fields: any) => PerformanceEntry} */
function addEntry(Class, fields) {
  const entry = new Class(BY_HOST, fields);
  const buffer = buffers[entry.entryType];
  if (/^(mark|measure)$/.test(entry.entryType) || buffer.length < ENTRIES_KEPT) buffer.push(entry);
  for (const { types, entries } of observers.values()) {
    if (!types.has(entry.entryType)) continue;
    entries.push(entry);
    queueDelivery();
  }
  return entry;
}

/** @param {any} options */
function detailOf(options) {
  return options?.detail == null ? null : require('./clone.js').structuredClone(options.detail);
}

/** @param {unknown} moment a time, or the name of a mark */
function timeOf(moment) {
  if (typeof moment === 'number') {
    if (moment < 0) throw new TypeError('A time on the performance timeline cannot be negative.');
    return moment;
  }
  for (let i = buffers.mark.length; i--;) {
    if (buffers.mark[i].name === `${moment}`) return buffers.mark[i].startTime;
  }
  throw new (require('./errors.js').DOMException)(`The mark '${moment}' does not exist.`, 'SyntaxError');
}

/** @type {(name: string, options: any) => PerformanceEntry} */
function mark(name, options) {
  const startTime = timeOf(Number(options?.startTime ?? performance.now()));
  return addEntry(PerformanceMark, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail: detailOf(options) });
}

/** @type {(name: string, first: any, last: any) => PerformanceEntry} */
function measure(name, first, last) {
  const options = Object(first) === first ? first : { start: first };
  const { start, end = last, duration } = options;
  let endTime = performance.now();
  if (end !== undefined) endTime = timeOf(end);
  else if (start !== undefined && duration !== undefined) endTime = timeOf(start) + duration;
  const startTime = start === undefined ? endTime - (duration ?? endTime) : timeOf(start);
  return addEntry(PerformanceMeasure, {
    name: `${name}`, entryType: 'measure', startTime, duration: endTime - startTime, detail: detailOf(options),
  });
}

/** @type {(startTime: number, duration: number) => void} */
function addLongTask(startTime, duration) {
  addEntry(PerformanceLongTaskTiming, {
    name: 'self', entryType: 'longtask', startTime, duration: Math.floor(duration), attribution: [],
  });
}

/** @type {(type: string, name?: string) => void} */
function clear(type, name) {
  buffers[type] = buffers[type].filter((entry) => name !== undefined && entry.name !== `${name}`);
}

const userEntries = () => new PerformanceObserverEntryList([...buffers.mark, ...buffers.measure]);

const classes = {
  PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceLongTaskTiming,
  PerformanceObserver, PerformanceObserverEntryList,
};
tagClasses(...Object.values(classes));

module.exports = { ...classes, mark, measure, addEntry, addLongTask, clear, userEntries };
