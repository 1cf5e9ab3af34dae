// https://w3c.github.io/user-timing/
'use strict';

const { errors, isObject, BY_HOST, toDictionary, toDouble, domError } = require('./idl.js');
const { PerformanceEntry, defineEntry, addEntry, clear } = require('./performance_timeline.js');
const { now } = require('./time_origin.js');

/** The milestones of starting up, which no mark may be named after. Time counts from the first. */
const MILESTONES = (core.isNode ? 'nodeStart v8Start environment loopStart loopExit bootstrapComplete'
  : `navigationStart unloadEventStart unloadEventEnd redirectStart redirectEnd fetchStart domainLookupStart
    domainLookupEnd connectStart connectEnd secureConnectionStart requestStart responseStart responseEnd domLoading
    domInteractive domContentLoadedEventStart domContentLoadedEventEnd domComplete loadEventStart loadEventEnd`).split(/\s+/);

/** @param {string} name A browser's worker has none. */
const isMilestone = (name) => Boolean(core.isNode || core.isWindow) && MILESTONES.includes(name);

/** @param {string} name */
function checkMarkName(name) {
  if (!isMilestone(name)) return;
  throw core.nodeChecks?.wrongValue('name', 'is invalid', name) ??
    domError(`'${name}' is part of the PerformanceTiming interface, and cannot be used as a mark name.`, 'SyntaxError');
}

/** @param {unknown} detail */
const copyOf = (detail) => (detail == null ? null : require('./clone.js').clone(detail)[0]);

/** @type {(value: unknown, name: string) => number} */
function toTimestamp(value, name) {
  core.nodeChecks?.checkType(value, 'number', name);
  const time = core.isNode ? Number(value) : toDouble(value, name);
  if (time < 0) throw errors.misuse(`${time} is not a valid timestamp`, 'ERR_PERFORMANCE_INVALID_TIMESTAMP');
  return time;
}

/** @type {Map<string, number>} The time that each mark's name stands for. */
const markTimes = new Map();

/** @param {unknown} moment a time, or the name of a mark */
function timeOf(moment) {
  if (typeof moment === 'number') return toTimestamp(moment, 'time');
  const name = `${moment}`;
  if (isMilestone(name)) {
    if (name === MILESTONES[0]) return 0;
    throw domError(`loopscope does not record '${name}'.`, 'InvalidAccessError');
  }
  const time = markTimes.get(name);
  if (time !== undefined) return time;
  const message = core.isNode ? `The "${name}" performance mark has not been set` : `The mark '${name}' does not exist.`;
  throw domError(message, 'SyntaxError');
}

class PerformanceMark extends PerformanceEntry {
  /**
   * @param {string} name
   * @param {any} [options]
   */
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw errors.missing('PerformanceMark', 'name');
    name = `${name}`;
    const { detail, startTime } = toDictionary(options, 'options');
    checkMarkName(name);
    const isNow = startTime === undefined || (core.isNode && startTime === null);
    super(BY_HOST, {
      name, entryType: 'mark', startTime: isNow ? now() : toTimestamp(startTime, 'startTime'), duration: 0, detail: copyOf(detail),
    });
    if (core.isNode) markTimes.set(name, this.startTime);
  }
}
defineEntry(PerformanceMark, 'detail');

class PerformanceMeasure extends PerformanceEntry {}
defineEntry(PerformanceMeasure, 'detail');

/** @param {string} message */
const badMeasure = (message) => errors.misuse(message, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS');

/**
 * The options that measure()'s second and third arguments amount to.
 * @type {(first: any, endMark: unknown) => {start?: unknown, end?: unknown, duration?: unknown, detail?: unknown}}
 */
function readSpan(first, endMark) {
  // Outside the options a browser takes a number as a name. Node takes it as an end, and not as a start.
  if (endMark !== undefined && !core.isNode) endMark = `${endMark}`;
  if (!isObject(first)) {
    const isName = core.isNode ? typeof first === 'string' : first != null;
    return { start: isName ? `${first}` : undefined, end: endMark };
  }
  const { detail, duration, end, start } = /** @type {any} */ (first);
  if (start === undefined && end === undefined) {
    if (core.isNode || (detail === undefined && duration === undefined)) return { end: endMark, detail };
    throw badMeasure('One of options.start or options.end is required');
  }
  if (endMark !== undefined) throw badMeasure('endMark must not be specified');
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw badMeasure('Must not have options.start, options.end, and options.duration specified');
  }
  return { start, end, detail, duration: duration === undefined || core.isNode ? duration : toDouble(duration, 'duration') };
}

/** @type {(name: string, first: unknown, endMark: unknown) => object} */
function measure(name, first, endMark) {
  core.nodeChecks?.checkType(name, 'string', 'name');
  name = `${name}`;
  const { start, end, duration, detail } = readSpan(first, endMark);
  let endTime = now();
  if (end !== undefined) endTime = timeOf(end);
  else if (duration !== undefined) endTime = timeOf(start) + timeOf(duration);
  let startTime = 0;
  if (start !== undefined) startTime = timeOf(start);
  else if (duration !== undefined) startTime = endTime - timeOf(duration);
  return addEntry(new PerformanceMeasure(BY_HOST, {
    name, entryType: 'measure', startTime, duration: endTime - startTime, detail: copyOf(detail),
  }));
}

/** @param {string} [name] */
function clearMarks(name) {
  if (name === undefined) {
    markTimes.clear();
  } else {
    name = `${name}`;
    if (core.isNode) checkMarkName(name);
    markTimes.delete(name);
  }
  clear('mark', name);
}

/** @type {(name: string, options: unknown) => object} */
function mark(name, options) {
  const entry = new PerformanceMark(name, options);
  // DEVIATION: of the marks with one name, Chromium takes the latest in time, not the one made last.
  if (!core.isNode) markTimes.set(entry.name, Math.max(entry.startTime, markTimes.get(entry.name) ?? 0));
  return addEntry(entry);
}

module.exports = { PerformanceMark, PerformanceMeasure, mark, measure, clearMarks };
