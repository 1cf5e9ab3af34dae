'use strict';
// https://drafts.csswg.org/resize-observer/. loop/browser_loop.c lays out between the rounds.

const {
  errors, defineInterfaces, defineRecord, requireCallback, toDictionary, toEnum,
} = require('../../../host/js/idl.js');
const { watchRenderSteps, unwatchRenderSteps } = require('../render_parts.js');
const { DOMRectReadOnly, toElement } = require('./geometry.js');
const { innerOf } = require('./wrapper.js');

const BOXES = ['content-box', 'border-box', 'device-pixel-content-box'];
const LOOP_ERROR = 'ResizeObserver loop completed with undelivered notifications.';

const [ResizeObserverSize, newSize] = defineRecord('ResizeObserverSize', 'inlineSize blockSize');
const [ResizeObserverEntry, newEntry] = defineRecord('ResizeObserverEntry',
  'target contentRect contentBoxSize borderBoxSize devicePixelContentBoxSize');

/**
 * @typedef {{box: string, reported: string}} Observation
 * @typedef {{number: number, deliver: (entries: object[]) => void, targets: Map<any, Observation>}} Watcher
 */

/** @type {Set<Watcher>} Those that observe something. */
const watchers = new Set();
let watcherCount = 0;

/** Each round of a frame reports only what lies deeper than all that the last one reported. */
let depthReached = 0;
/** @type {[Watcher, any[]][]} The targets of the coming round. */
let active = [];
let hasSkipped = false;

/** The content rectangle, and a width and height for each of BOXES. */
function measure(target) {
  const [x, y, width, height, ...border] = core.domObservedSize(innerOf(target).handle);
  return { rect: [x, y, width, height], sizes: [[width, height], border, [Math.round(width), Math.round(height)]] };
}

function depthOf(target) {
  let depth = 0;
  for (let node = target; node; node = innerOf(node).parent?.node) depth++;
  return depth;
}

/** https://drafts.csswg.org/resize-observer/#gather-active-observations-h */
function gather() {
  active = [];
  hasSkipped = false;
  for (const watcher of [...watchers].sort((a, b) => a.number - b.number)) {
    const targets = [];
    for (const [target, { box, reported }] of watcher.targets) {
      if (`${measure(target).sizes[BOXES.indexOf(box)]}` === reported) continue;
      if (depthOf(target) > depthReached) targets.push(target);
      else hasSkipped = true;
    }
    if (targets.length) active.push([watcher, targets]);
  }
  return active.length > 0;
}

/** https://drafts.csswg.org/resize-observer/#broadcast-resize-notifications-h */
function broadcast() {
  const round = active.splice(0).map(([watcher, targets]) => ({
    watcher, measured: targets.map((target) => ({ target, ...measure(target) })),
  }));
  depthReached = round.flatMap(({ measured }) => measured).reduce((least, { target }) => Math.min(least, depthOf(target)), Infinity);
  for (const { watcher, measured } of round) {
    const entries = [];
    for (const { target, rect, sizes } of measured) {
      const observation = watcher.targets.get(target);
      if (!observation) continue;
      observation.reported = `${sizes[BOXES.indexOf(observation.box)]}`;
      entries.push(newEntry(target, new DOMRectReadOnly(...rect), ...sizes.map((size) => Object.freeze([newSize(...size)]))));
    }
    if (entries.length) watcher.deliver(entries);
  }
}

function endRounds() {
  depthReached = 0;
  if (watchers.size === 0) {
    unwatchRenderSteps('resize-observers');
    unwatchRenderSteps('resize-loop-error');
  }
  return hasSkipped;
}

/** As in Chromium, only listeners hear of it: the console stays silent. */
function reportLoop() {
  core.requestFrame('resize-observers');
  require('../error_events.js').fireError(globalThis, LOOP_ERROR, [0, 0, 0, '', ''], null);
}

class ResizeObserver {
  /** @type {Watcher} */
  #watcher;

  constructor(callback) {
    requireCallback(callback, 'ResizeObserver');
    const deliver = (entries) => core.invoke(callback, this, entries, this);
    this.#watcher = { number: ++watcherCount, deliver, targets: new Map() };
  }

  observe(target, options = undefined) {
    if (arguments.length === 0) throw errors.missing('observe', 'target');
    const { targets } = this.#watcher;
    toElement(target, 'target');
    const box = toEnum(toDictionary(options, 'options').box ?? BOXES[0], 'box', BOXES);
    // DEVIATION: the standard starts afresh. Chromium does so only for another box.
    if (targets.get(target)?.box === box) return;
    targets.delete(target);
    targets.set(target, { box, reported: '' });
    watchers.add(this.#watcher);
    watchRenderSteps('resize-observers', gather, broadcast);
    watchRenderSteps('resize-loop-error', endRounds, reportLoop);
    core.requestFrame('resize-observers');
  }

  unobserve(target) {
    this.#watcher.targets.delete(toElement(target, 'target'));
    if (this.#watcher.targets.size === 0) watchers.delete(this.#watcher);
  }

  disconnect() {
    this.#watcher.targets.clear();
    watchers.delete(this.#watcher);
  }
}
defineInterfaces(ResizeObserver);

module.exports = { ResizeObserver, ResizeObserverEntry, ResizeObserverSize };
