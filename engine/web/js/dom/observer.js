'use strict';
// https://dom.spec.whatwg.org/#mutation-observers

const { showFields } = require('../../../host/js/globals.js');
const { defineInterfaces, BY_HOST, requireHost, toDictionary, toSequence, toText } = require('../../../host/js/idl.js');
const { nodeArgument } = require('./wrapper.js');
const { staticNodeList } = require('./collections.js');

/** How many observers watch something: while none does, mutations cost nothing here. */
let watching = 0;
let created = 0;
let microtaskQueued = false;
/** @type {Set<Watcher>} */
const pending = new Set();

/** The hidden side of a MutationObserver. */
class Watcher {
  constructor(observer, callback) {
    this.observer = observer;
    this.callback = callback;
    this.age = created++;
    /** @type {MutationRecord[]} */
    this.records = [];
    // A registration counts while it bears the current number, so ending many is one step and an
    // observer keeps no node alive.
    this.connection = 0;
    this.delivery = 0;
    this.isWatching = false;
  }

  takeRecords() {
    const records = this.records;
    this.records = [];
    return records;
  }
}

function isLive({ watcher, connection, source, delivery }) {
  return connection === watcher.connection &&
    (!source || (delivery === watcher.delivery && !source.replaced));
}

function notifyObservers() {
  microtaskQueued = false;
  // Chromium calls observers in the order of their creation.
  const watchers = [...pending].sort((a, b) => a.age - b.age);
  pending.clear();
  for (const watcher of watchers) {
    const records = watcher.takeRecords();
    watcher.delivery++;
    if (records.length) core.invoke(watcher.callback, watcher.observer, records, watcher.observer);
  }
}

/** @param {Watcher} watcher */
function activate(watcher) {
  pending.add(watcher);
  if (microtaskQueued) return;
  microtaskQueued = true;
  core.queueJob('mutation', notifyObservers, watcher.callback);
}

/** Whether a mutation of this node may have to be recorded. */
function isObserved(inner) {
  if (watching === 0) return false;
  for (; inner; inner = inner.parent) if (inner.registrations) return true;
  return false;
}

class MutationRecord {
  #details;
  #added = null;
  #removed = null;

  constructor(key = /** @type {unknown} */ (null), details = /** @type {any} */ (null)) {
    requireHost(key);
    this.#details = details;
  }

  get type() { return this.#details.type; }
  get target() { return this.#details.target; }
  get addedNodes() { return (this.#added ??= staticNodeList(this.#details.added ?? [])); }
  get removedNodes() { return (this.#removed ??= staticNodeList(this.#details.removed ?? [])); }
  get previousSibling() { return this.#details.previous ?? null; }
  get nextSibling() { return this.#details.next ?? null; }
  get attributeName() { return this.#details.name ?? null; }
  get attributeNamespace() { return null; }
  get oldValue() { return this.#details.oldValue; }
}

/**
 * https://dom.spec.whatwg.org/#queue-a-mutation-record
 * @param {'attributes' | 'characterData' | 'childList'} type
 */
function queueRecord(type, target, details) {
  /** @type {Map<Watcher, boolean>} Whether each wants the old value. */
  const interested = new Map();
  for (let inner = target; inner; inner = inner.parent) {
    for (const registration of inner.registrations ?? []) {
      const { watcher, options } = registration;
      if (!isLive(registration) || !options[type] || (inner !== target && !options.subtree)) continue;
      if (type === 'attributes' && options.filter?.includes(details.name) === false) continue;
      interested.set(watcher, interested.get(watcher) || options.oldValues[type]);
    }
  }
  for (const [watcher, wantsOld] of interested) {
    const oldValue = wantsOld ? details.oldValue : null;
    watcher.records.push(new MutationRecord(BY_HOST, { ...details, type, target: target.node, oldValue }));
    activate(watcher);
  }
}

/** Those who watch a subtree go on watching a node that leaves it, until their next callback. */
function followRemoved(removed, parent) {
  for (let inner = parent; inner; inner = inner.parent) {
    for (const registration of inner.registrations ?? []) {
      if (!registration.options.subtree || !isLive(registration)) continue;
      const { watcher, source = registration } = registration;
      const others = (removed.registrations ?? []).filter(
        (other) => other.source !== source && isLive(other));
      removed.registrations = [...others, { ...registration, source, delivery: watcher.delivery }];
      activate(watcher);
    }
  }
}

function readOptions(init) {
  const { attributeFilter, attributeOldValue, characterDataOldValue, childList, subtree } = init;
  const {
    attributes = attributeOldValue !== undefined || attributeFilter !== undefined,
    characterData = characterDataOldValue !== undefined,
  } = init;
  const refuse = (reason) => {
    throw new TypeError(
      `Failed to execute 'observe' on 'MutationObserver': The options object ${reason}.`);
  };
  const needs = (option, other) =>
    refuse(`may only set ${option} when '${other}' is true or not present`);
  if (attributeOldValue && !attributes) needs("'attributeOldValue' to true", 'attributes');
  if (attributeFilter !== undefined && !attributes) needs("'attributeFilter'", 'attributes');
  if (characterDataOldValue && !characterData) {
    needs("'characterDataOldValue' to true", 'characterData');
  }
  if (!childList && !attributes && !characterData) {
    refuse("must set at least one of 'attributes', 'characterData', or 'childList' to true");
  }
  return {
    attributes, characterData, childList, subtree,
    filter: attributeFilter === undefined ? null : toSequence(attributeFilter, 'attributeFilter', toText),
    oldValues: { attributes: attributeOldValue, characterData: characterDataOldValue },
  };
}

class MutationObserver {
  #watcher;

  constructor(callback) {
    if (typeof callback !== 'function') {
      throw new TypeError(
        "Failed to construct 'MutationObserver': parameter 1 is not of type 'Function'.");
    }
    this.#watcher = new Watcher(this, callback);
  }

  observe(target, init = undefined) {
    const inner = nodeArgument(target, 'observe', 1, 'MutationObserver');
    const options = readOptions(toDictionary(init, 'options'));
    const watcher = this.#watcher;
    const registrations = inner.registrations ?? [];
    for (const old of registrations) old.replaced ||= old.watcher === watcher && !old.source;
    inner.registrations = registrations.filter((old) => !old.replaced && isLive(old));
    inner.registrations.push({ watcher, options, connection: watcher.connection });
    if (!watcher.isWatching) watching++;
    watcher.isWatching = true;
  }

  disconnect() {
    const watcher = this.#watcher;
    if (watcher.isWatching) watching--;
    watcher.isWatching = false;
    watcher.connection++;
    watcher.takeRecords();
  }

  takeRecords() {
    return this.#watcher.takeRecords();
  }
}
defineInterfaces(MutationObserver, MutationRecord);
showFields(MutationRecord, Object.keys(MutationRecord.prototype));

module.exports = {
  MutationObserver, MutationRecord, isObserved, queueRecord, followRemoved,
  hasPendingRecords: () => microtaskQueued,
};
