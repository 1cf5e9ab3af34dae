// What node:perf_hooks has beyond the web's `performance`.
'use strict';

const { BY_HOST } = require('../../host/js/idl.js');
const { Performance, performance } = require('../../host/js/performance.js');
const { checkInteger, checkObject, checkType, outOfRange, wrongType } = require('./errors.js');
const { life } = require('./process.js');
const { setInterval } = require('./timers.js');

/** What Node gives as the least of no samples. */
const NO_MINIMUM = 2 ** 63;

/** Holds the whole time between the beats of a timer, in nanoseconds, so an idle loop is not 0. */
class ELDHistogram {
  #resolution;
  /** @type {{close(): void} | null} */
  #timer = null;
  /** @type {Map<number, number>} how often each gap, to four digits, has occurred */
  #counts = new Map();
  #lastBeat = 0;

  constructor(/** @type {number} */ resolution) {
    this.#resolution = resolution;
  }

  enable() {
    if (this.#timer) return false;
    const monitorEventLoopDelay = () => {
      const now = core.now();
      const gap = Math.round(Number(((now - this.#lastBeat) * 1e6).toPrecision(4)));
      if (this.#lastBeat) this.#counts.set(gap, (this.#counts.get(gap) ?? 0) + 1);
      this.#lastBeat = now;
    };
    this.#lastBeat = 0;
    this.#timer = setInterval(monitorEventLoopDelay, this.#resolution).unref();
    return true;
  }

  disable() {
    const wasEnabled = this.#timer !== null;
    this.#timer?.close();
    this.#timer = null;
    return wasEnabled;
  }

  reset() {
    this.#counts.clear();
    this.#lastBeat = 0;
  }

  /** @param {(gap: number) => number} term */
  #sum(term) {
    return [...this.#counts].reduce((sum, [gap, times]) => sum + term(gap) * times, 0);
  }

  get count() {
    return this.#sum(() => 1);
  }

  get min() {
    return Math.min(NO_MINIMUM, ...this.#counts.keys());
  }

  get max() {
    return Math.max(0, ...this.#counts.keys());
  }

  get mean() {
    return this.#sum((gap) => gap) / this.count;
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#sum((gap) => (gap - mean) ** 2) / this.count);
  }

  get exceeds() {
    return 0;
  }

  /** @param {number} percent */
  percentile(percent) {
    checkType(percent, 'number', 'percentile');
    if (!(percent > 0 && percent <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percent);
    let left = (percent / 100) * this.count;
    const ascending = [...this.#counts].sort(([a], [b]) => a - b);
    return ascending.find(([, times]) => (left -= times) <= 0)?.[0] ?? 0;
  }

  get percentiles() {
    const values = new Map(this.count ? [[0, this.min]] : []);
    for (let rest = 50, value = this.min; value < this.max; rest /= 2) {
      values.set(100 - rest, (value = this.percentile(100 - rest)));
    }
    return values.set(100, this.max);
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }

  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect) {
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    return `Histogram ${inspect({ min, max, mean, exceeds, stddev, count, percentiles }, options)}`;
  }
}

/** @param {{resolution?: number}} [options] */
function monitorEventLoopDelay(options = {}) {
  checkObject(options, 'options');
  const { resolution = 10 } = options;
  checkInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(resolution);
}

/** @typedef {{idle: number, active: number}} Use */

/**
 * The use of the loop so far, since one earlier reading, or between two.
 * @param {Use} [first]
 * @param {Use} [second]
 */
function eventLoopUtilization(first, second) {
  if (life.loopStart === null) return { idle: 0, active: 0, utilization: 0 };
  const slept = core.nodeIdleTime();
  const now = { idle: slept, active: core.now() - life.loopStart - slept };
  const [to, from] = first && second ? [first, second] : [now, first ?? { idle: 0, active: 0 }];
  const [idle, active] = [to.idle - from.idle, to.active - from.active];
  return { idle, active, utilization: active / (idle + active) };
}

/** @type {any} */
let PerformanceNodeEntry;

/** @type {(name: string, startTime: number, detail: unknown[]) => void} */
function addCall(name, startTime, detail) {
  const duration = performance.now() - startTime;
  const { PerformanceEntry, defineEntry, addEntry } = require('../../host/js/performance_timeline.js');
  if (!PerformanceNodeEntry) defineEntry((PerformanceNodeEntry = class extends PerformanceEntry {}), 'detail');
  addEntry(Object.assign(new PerformanceNodeEntry(BY_HOST, { name, entryType: 'function', startTime, duration, detail }), detail));
}

/** @type {(original: Function, options?: {histogram?: unknown}) => Function} */
function timerify(original, options = {}) {
  checkType(original, 'function', 'fn');
  checkObject(options, 'options');
  // Only createHistogram makes one, and that does not exist here.
  if (options.histogram !== undefined) throw wrongType('options.histogram', 'an instance of RecordableHistogram', options.histogram);
  /** @this {unknown} */
  function timerified(/** @type {unknown[]} */ ...args) {
    const startTime = performance.now();
    const report = () => addCall(original.name, startTime, args);
    const result = new.target ? Reflect.construct(original, args) : original.apply(this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(report);
    report();
    return result;
  }
  return Object.defineProperties(timerified, {
    length: { value: original.length, enumerable: true },
    name: { value: `timerified ${original.name}`, enumerable: true },
  });
}

for (const value of [eventLoopUtilization, timerify]) {
  Object.defineProperty(Performance.prototype, value.name, { value, writable: true, configurable: true });
}

module.exports = { Performance, performance, monitorEventLoopDelay };
