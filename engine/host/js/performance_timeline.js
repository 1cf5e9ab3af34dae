// https://w3c.github.io/performance-timeline/, with long tasks.
'use strict';

const { showFields } = require('./globals.js');
const {
  errors, isObject, defineInterfaces, requireCallback, BY_HOST, requireHost, toDictionary, toSequence, toText, domError,
} = require('./idl.js');

/** @typedef {{name: string, entryType: string, startTime: number, duration: number, [more: string]: any}} Fields */

/** @type {(entry: any) => Fields} */
let fieldsOf;

class PerformanceEntry {
  #fields;

  static {
    fieldsOf = (entry) => {
      if (isObject(entry) && #fields in entry) return entry.#fields;
      throw errors.wrongThis('PerformanceEntry', entry);
    };
  }

  /**
   * @param {unknown} [key]
   * @param {Fields} [fields]
   */
  constructor(key = undefined, fields = undefined) {
    requireHost(key);
    this.#fields = /** @type {Fields} */ (fields);
  }

  get name() { return fieldsOf(this).name; }
  get entryType() { return fieldsOf(this).entryType; }
  get startTime() { return fieldsOf(this).startTime; }
  get duration() { return fieldsOf(this).duration; }
  toJSON() { return { ...fieldsOf(this) }; }
}

/** @type {(Class: Function, ...fields: string[]) => void} Finishes a subclass, which has more fields. */
function defineEntry(Class, ...fields) {
  for (const field of fields) {
    Object.defineProperty(Class.prototype, field, { get() { return fieldsOf(this)[field]; }, configurable: true });
  }
  defineInterfaces(Class);
  showFields(Class, ['name', 'entryType', 'startTime', 'duration', ...fields]);
}

class PerformanceLongTaskTiming extends PerformanceEntry {}
defineEntry(PerformanceLongTaskTiming, 'attribution');

class PerformanceObserverEntryList {
  #entries;

  /**
   * @param {unknown} [key]
   * @param {PerformanceEntry[]} [entries]
   */
  constructor(key = undefined, entries = []) {
    requireHost(key);
    this.#entries = entries.sort((a, b) => a.startTime - b.startTime);
  }

  getEntries() { return [...this.#entries]; }

  /** @param {string} type */
  getEntriesByType(type) {
    if (arguments.length === 0) throw errors.missing('getEntriesByType', 'type');
    return this.#having('entryType', `${type}`);
  }

  /** @type {(name: string, type?: string) => PerformanceEntry[]} */
  getEntriesByName(name, type = undefined) {
    if (arguments.length === 0) throw errors.missing('getEntriesByName', 'name');
    return this.#having('name', `${name}`).filter((entry) => type === undefined || entry.entryType === `${type}`);
  }

  /** @type {(depth: number, options: object, inspect: Function) => unknown} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return depth < 0 ? this : `PerformanceObserverEntryList ${inspect(this.#entries, { ...options, depth })}`;
  }

  /** @type {(field: string, value: string) => PerformanceEntry[]} */
  #having(field, value) { return this.#entries.filter((entry) => entry[field] === value); }
}

/** How many entries of each type are kept for later. Only a window has frames and input. */
const CAPACITIES = {
  ...(core.isNode && { function: 0 }),
  ...(core.isWindow && { 'event': 150, 'first-input': 1, 'long-animation-frame': 200, 'longtask': 200 }),
  mark: Infinity,
  measure: Infinity,
};
/** How long an `event` must take to be reported: by default, and at the least. */
const [SLOW_EVENT_MS, FASTEST_EVENT_MS] = [104, 16];
const SUPPORTED = Object.freeze(Object.keys(CAPACITIES));

/** @type {Record<string, {entries: PerformanceEntry[], dropped: number}>} */
const buffers = Object.fromEntries(SUPPORTED.map((type) => [type, { entries: [], dropped: 0 }]));

/** The hidden side of a PerformanceObserver. */
class Watcher {
  /** @type {Set<string>} */
  types = new Set();
  /** @type {PerformanceEntry[]} */
  entries = [];
  /** @type {boolean | undefined} Whether it was given `entryTypes`, not `type`. It cannot change. */
  takesLists;
  owesDroppedCount = false;
  durationThreshold = SLOW_EVENT_MS;

  /**
   * @param {PerformanceObserver} observer
   * @param {Function} callback
   */
  constructor(observer, callback) {
    this.observer = observer;
    this.callback = callback;
  }

  call() {
    const list = new PerformanceObserverEntryList(BY_HOST, this.entries.splice(0));
    if (core.isNode) return void this.callback.call(this.observer, list, this.observer);
    const droppedEntriesCount = [...this.types].reduce((sum, type) => sum + buffers[type].dropped, 0);
    const options = this.owesDroppedCount ? { droppedEntriesCount } : {};
    this.owesDroppedCount = false;
    core.invoke(this.callback, this.observer, list, this.observer, options);
  }
}

/** @type {Set<Watcher>} */
const watchers = new Set();
/** @type {Set<Watcher>} DEVIATION: Chromium and Node call them in the order in which they got an entry. */
const pending = new Set();
let isDeliveryQueued = false;

function deliver() {
  isDeliveryQueued = false;
  const due = [...pending];
  pending.clear();
  // Node also calls one that has nothing to see.
  for (const watcher of due) if (watcher.entries.length || core.isNode) watcher.call();
}

/** @param {Watcher} watcher */
function queueDelivery(watcher) {
  pending.add(watcher);
  if (!isDeliveryQueued) core.queueTask('event', deliver, 'PerformanceObserver');
  isDeliveryQueued = true;
}

/** @type {(options: any) => {buffered: unknown, entryTypes?: string[], type?: string}} */
function readObserveOptions(options) {
  core.nodeChecks?.checkObject(options === undefined ? {} : options, 'options');
  const { buffered, entryTypes, type } = toDictionary(options, 'options');
  if (entryTypes === undefined) {
    if (type !== undefined) return { buffered, type: `${type}` };
    throw core.isNode ? errors.missing('observe', 'options.entryTypes', 'options.type')
      : new TypeError("Failed to execute 'observe': it needs either entryTypes or type.");
  }
  if (type !== undefined) {
    throw core.nodeChecks?.wrongValue('options.entryTypes', 'options.entryTypes can not set with options.type together', entryTypes) ??
      new TypeError("Failed to execute 'observe': it takes entryTypes or type, not both.");
  }
  if (core.isNode && !Array.isArray(entryTypes)) throw errors.wrongType('options.entryTypes', 'string[]', entryTypes);
  return { buffered: false, entryTypes: toSequence(entryTypes, 'entryTypes', toText) };
}

/** @param {string} type */
function isSupported(type) {
  if (SUPPORTED.includes(type)) return true;
  core.warn(`PerformanceObserver does not support the entry type "${type}".`);
  return false;
}

class PerformanceObserver {
  #watcher;

  /** @param {Function} callback */
  constructor(callback) {
    requireCallback(callback, 'PerformanceObserver');
    this.#watcher = new Watcher(this, callback);
  }

  static get supportedEntryTypes() { return SUPPORTED; }

  /** @param {unknown} [options] */
  observe(options = undefined) {
    const watcher = this.#watcher;
    const { buffered, entryTypes, type = '' } = readObserveOptions(options);
    if ((watcher.takesLists ??= Boolean(entryTypes)) !== Boolean(entryTypes)) {
      const other = entryTypes ? 'multiple observations' : 'single observation';
      throw domError(`PerformanceObserver can not change to ${other}`, 'InvalidModificationError');
    }
    const types = (entryTypes ?? [type]).filter(isSupported);
    if (types.length === 0) return entryTypes && core.isNode ? this.disconnect() : undefined;
    watcher.types = new Set(entryTypes ? types : [...watcher.types, type]);
    watcher.owesDroppedCount = true;
    if (type === 'event') {
      watcher.durationThreshold = Math.max(toDictionary(options, 'options').durationThreshold ?? SLOW_EVENT_MS, FASTEST_EVENT_MS);
    }
    watchers.add(watcher);
    if (!buffered || !(buffers[type].entries.length || core.isNode)) return undefined;
    watcher.entries = watcher.entries.concat(buffers[type].entries);
    return queueDelivery(watcher);
  }

  takeRecords() { return this.#watcher.entries.splice(0); }

  disconnect() {
    const watcher = this.#watcher;
    watchers.delete(watcher);
    pending.delete(watcher);
    watcher.types.clear();
    watcher.entries = [];
    if (core.isNode) watcher.takesLists = undefined;
  }
}
defineInterfaces(PerformanceEntry, PerformanceObserver, PerformanceObserverEntryList);

/** @type {(entry: PerformanceEntry) => PerformanceEntry} */
function addEntry(entry) {
  const { entryType: type, duration } = fieldsOf(entry);
  const buffer = buffers[type];
  /** @param {number} threshold */
  const counts = (threshold) => type !== 'event' || duration >= threshold;
  if (counts(SLOW_EVENT_MS) && buffer.entries.length < CAPACITIES[type]) buffer.entries.push(entry);
  else if (counts(SLOW_EVENT_MS)) buffer.dropped++;
  for (const watcher of watchers) {
    if (!watcher.types.has(type) || !counts(watcher.durationThreshold)) continue;
    watcher.entries.push(entry);
    queueDelivery(watcher);
  }
  return entry;
}

/** @type {(startTime: number, duration: number) => void} */
function addLongTask(startTime, duration) {
  addEntry(new PerformanceLongTaskTiming(BY_HOST, {
    name: 'self', entryType: 'longtask', startTime, duration: Math.floor(duration), attribution: Object.freeze([]),
  }));
}

/** @type {(type: string, name?: string) => void} */
function clear(type, name) {
  const text = name === undefined ? name : `${name}`;
  buffers[type].entries = buffers[type].entries.filter((entry) => text !== undefined && entry.name !== text);
}

/** The other types are only for observers. */
const LISTED = ['mark', 'measure', 'first-input', 'long-animation-frame'];
const userEntries = () => new PerformanceObserverEntryList(BY_HOST, LISTED.flatMap((type) => buffers[type]?.entries ?? []));

module.exports = {
  PerformanceEntry, PerformanceLongTaskTiming, PerformanceObserver, PerformanceObserverEntryList,
  defineEntry, addEntry, addLongTask, clear, userEntries,
};
