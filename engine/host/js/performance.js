// https://w3c.github.io/hr-time/ and the entry points of the performance timeline.
'use strict';

const { errors, defineInterfaces, BY_HOST, requireHost } = require('./idl.js');
const { now, timeOrigin } = require('./time_origin.js');

/** @param {unknown} self */
function checkThis(self) {
  if (self !== performance) throw errors.wrongThis('Performance', self);
}

/** @type {(self: unknown) => any} */
const timeline = (self) => (checkThis(self), require('./performance_timeline.js'));
/** @type {(self: unknown) => any} */
const userTiming = (self) => (checkThis(self), require('./user_timing.js'));

class Performance extends core.events().EventTarget {
  /** @param {unknown} [key] */
  constructor(key = undefined) {
    super();
    requireHost(key);
  }

  now() { return (checkThis(this), now()); }
  get timeOrigin() { return (checkThis(this), timeOrigin); }
  toJSON() { return (checkThis(this), { timeOrigin }); }

  /** @type {(name: string, options?: any) => object} */
  mark(name, options = undefined) {
    if (arguments.length === 0) throw errors.missing('mark', 'name');
    return userTiming(this).mark(name, options);
  }

  /** @type {(name: string, start?: any, end?: any) => object} */
  measure(name, start = undefined, end = undefined) {
    if (arguments.length === 0) throw errors.missing('measure', 'name');
    return userTiming(this).measure(name, start, end);
  }

  /** @param {string} [name] */
  clearMarks(name = undefined) { userTiming(this).clearMarks(name); }
  /** @param {string} [name] */
  clearMeasures(name = undefined) { timeline(this).clear('measure', name); }

  getEntries() { return timeline(this).userEntries().getEntries(); }
  /** @type {(type: string) => object[]} */
  getEntriesByType(_type) { return timeline(this).userEntries().getEntriesByType(...arguments); }
  /** @type {(name: string, type?: string) => object[]} */
  getEntriesByName(_name) { return timeline(this).userEntries().getEntriesByName(...arguments); }
}
defineInterfaces(Performance);

const performance = new Performance(BY_HOST);

module.exports = { Performance, performance };
