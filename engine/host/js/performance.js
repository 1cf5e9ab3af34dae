// https://w3c.github.io/hr-time/ and the entry points of the performance timeline.
'use strict';

const { tagClasses } = require('./globals.js');

const timeline = () => require('./performance_timeline.js');

/** A worker's clock starts when the worker does. */
const origin = core.now();
const timeOrigin = Date.now();

class Performance {
  now() { return core.now() - origin; }
  get timeOrigin() { return timeOrigin; }
  toJSON() { return { timeOrigin }; }

  /** @type {(name: string, options?: any) => object} */
  mark(name, options = undefined) { return timeline().mark(name, options); }
  /** @type {(name: string, start?: any, end?: any) => object} */
  measure(name, start = undefined, end = undefined) { return timeline().measure(name, start, end); }
  /** @param {string} [name] */
  clearMarks(name = undefined) { timeline().clear('mark', name); }
  /** @param {string} [name] */
  clearMeasures(name = undefined) { timeline().clear('measure', name); }

  getEntries() { return timeline().userEntries().getEntries(); }
  /** @param {string} type */
  getEntriesByType(type) { return timeline().userEntries().getEntriesByType(type); }
  /** @type {(name: string, type?: string) => object[]} */
  getEntriesByName(name, type = undefined) { return timeline().userEntries().getEntriesByName(name, type); }
}
tagClasses(Performance);

module.exports = { Performance, performance: new Performance() };
