// The performance entries for what web/frame_timing.c and event_timing.js have measured.
// https://w3c.github.io/long-animation-frames/
'use strict';

const { BY_HOST } = require('../../host/js/idl.js');
const { PerformanceEntry, defineEntry, addEntry } = require('../../host/js/performance_timeline.js');
const { sinceOrigin } = require('../../host/js/time_origin.js');

class PerformanceLongAnimationFrameTiming extends PerformanceEntry {}
defineEntry(PerformanceLongAnimationFrameTiming,
  'renderStart', 'styleAndLayoutStart', 'firstUIEventTimestamp', 'blockingDuration', 'scripts');

class PerformanceScriptTiming extends PerformanceEntry {}
defineEntry(PerformanceScriptTiming, 'invoker', 'invokerType', 'windowAttribution', 'executionStart',
  'forcedStyleAndLayoutDuration', 'pauseDuration', 'sourceURL', 'sourceFunctionName', 'sourceCharPosition');

class PerformanceEventTiming extends PerformanceEntry {
  #target;

  /**
   * @param {unknown} [key]
   * @param {any} [fields]
   * @param {any} [target]
   */
  constructor(key = undefined, fields = undefined, target = null) {
    super(key, fields);
    this.#target = target;
  }

  get target() { return this.#target?.isConnected ? this.#target : null; }
}
defineEntry(PerformanceEventTiming, 'interactionId', 'processingStart', 'processingEnd', 'cancelable');

/** @type {(fields: object, target: object) => object} */
const addEvent = (fields, target) => addEntry(new PerformanceEventTiming(BY_HOST, fields, target));

/** @type {Record<string, string>} What Chromium calls the callback of each kind of job. */
const CALLBACKS = {
  'timeout': 'TimerHandler:setTimeout',
  'interval': 'TimerHandler:setInterval',
  'animation-frame': 'FrameRequestCallback',
  'idle': 'IdleRequestCallback',
  'post-task': 'SchedulerPostTaskCallback',
  'resize-observers': 'ResizeObserverCallback',
  'intersection': 'IntersectionObserverCallback',
};

/** @type {(job: string, jobName: string, listener: string | null, url: string) => string[]} The invoker and its type. */
function invokerOf(job, jobName, listener, url) {
  if (listener) return [listener, 'event-listener'];
  if (job in CALLBACKS || listener === '') return [CALLBACKS[job] ?? `${jobName}Callback`, 'user-callback'];
  if (job === 'script') return [url, url.endsWith('.mjs') ? 'module-script' : 'classic-script'];
  const api = job === 'continuation' ? 'Scheduler.yield' : jobName.replace(/^fetch.*/, 'Window.fetch').replace(/^response/, 'Response');
  return [`${api}.then`, 'resolve-promise'];
}

/** @type {object[]} Those of the frame that is about to be reported. */
const scripts = [];

/** @type {Hooks['slowScript']} */
function addScript(job, jobName, listener, sourceFunctionName, path, start, end, forcedStyleAndLayoutDuration, pauseDuration) {
  const sourceURL = path === null ? '' : require('./modules.js').urlOf(path);
  const [invoker, invokerType] = invokerOf(job, jobName, listener, sourceURL);
  const startTime = sinceOrigin(start);
  scripts.push(new PerformanceScriptTiming(BY_HOST, {
    name: 'script', entryType: 'script', startTime, duration: Math.floor(end - start), invoker, invokerType,
    windowAttribution: 'self', executionStart: startTime, forcedStyleAndLayoutDuration: Math.floor(forcedStyleAndLayoutDuration),
    pauseDuration: Math.floor(pauseDuration), sourceURL, sourceFunctionName, sourceCharPosition: -1,
  }));
}

/** @type {Hooks['longFrame']} */
function addFrame(start, end, render, layout, input, blockingDuration) {
  const [renderStart, styleAndLayoutStart, firstUIEventTimestamp] = [render, layout, input].map((time) => time && sinceOrigin(time));
  addEntry(new PerformanceLongAnimationFrameTiming(BY_HOST, {
    name: 'long-animation-frame', entryType: 'long-animation-frame', startTime: sinceOrigin(start), duration: end - start,
    renderStart, styleAndLayoutStart, firstUIEventTimestamp, blockingDuration, scripts: Object.freeze(scripts.splice(0)),
  }));
}

/** @type {(target: any, type: string) => string} Such as BUTTON#go.onclick. */
function listenerName(target, type) {
  const name = target === globalThis ? 'DOMWindow' : target.nodeName ?? target[Symbol.toStringTag];
  return `${name}${target.tagName && target.id ? `#${target.id}` : ''}.on${type}`;
}

module.exports = {
  PerformanceEventTiming, PerformanceLongAnimationFrameTiming, PerformanceScriptTiming, addEvent, addScript, addFrame,
  listenerName,
};
