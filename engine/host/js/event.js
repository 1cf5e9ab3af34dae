// https://dom.spec.whatwg.org/#interface-event. Each host dispatches events in its own way.
'use strict';

const { showFields } = require('./globals.js');
const { errors, isObject, defineInterfaces, defineConstants, toDictionary } = require('./idl.js');
const { now } = require('./time_origin.js');

const Phase = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

class EventState {
  /** @param {string} type */
  constructor(type) {
    this.type = type;
    this.time = now();
    this.phase = Phase.NONE;
    /** @type {any} */
    this.target = null;
    /** @type {any} */
    this.currentTarget = null;
    /** @type {object[] | null} while it is being dispatched */
    this.path = null;
    /** @type {Record<string, any> | null} those of a subclass */
    this.members = null;
    this.isInitialized = true;
    this.bubbles = this.cancelable = this.composed = this.isTrusted = false;
    this.cancelled = this.stopped = this.stoppedAtOnce = this.inPassiveListener = false;
  }

  cancel() {
    this.cancelled ||= this.cancelable && !this.inPassiveListener;
  }

  /** @type {(type: string, bubbles: unknown, cancelable: unknown) => boolean} False during a dispatch. */
  initialize(type, bubbles, cancelable) {
    if (this.path) return false;
    Object.assign(this, { type, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable), target: null });
    this.isTrusted = this.cancelled = this.stopped = this.stoppedAtOnce = false;
    return (this.isInitialized = true);
  }
}

/** @type {(value: unknown) => boolean} */
let isEvent;
/** @type {(event: any) => EventState} */
let stateOf;

/** A browser puts it on each event, where a script cannot replace it. */
const IS_TRUSTED = /** @type {PropertyDescriptor} */ ({
  ...Object.getOwnPropertyDescriptor({ get isTrusted() { return stateOf(this).isTrusted; } }, 'isTrusted'),
  configurable: false,
});

class Event {
  #state;

  static {
    isEvent = (value) => isObject(value) && #state in value;
    stateOf = (event) => {
      if (isEvent(event)) return event.#state;
      throw errors.wrongThis('Event', event);
    };
  }

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    if (arguments.length === 0) throw errors.missing('Event', 'type');
    const state = (this.#state = new EventState(`${type}`));
    if (!core.isNode) Object.defineProperty(this, 'isTrusted', IS_TRUSTED);
    if (init == null) return;
    state.bubbles = Boolean(toDictionary(init, 'options').bubbles);
    state.cancelable = Boolean(init.cancelable);
    state.composed = Boolean(init.composed);
  }

  get type() { return stateOf(this).type; }
  get target() { return stateOf(this).target; }
  get srcElement() { return stateOf(this).target; }
  get currentTarget() { return stateOf(this).currentTarget; }
  get eventPhase() { return stateOf(this).phase; }
  get bubbles() { return stateOf(this).bubbles; }
  get cancelable() { return stateOf(this).cancelable; }
  get composed() { return stateOf(this).composed; }
  get timeStamp() { return stateOf(this).time; }
  get defaultPrevented() { return stateOf(this).cancelled; }
  get returnValue() { return !stateOf(this).cancelled; }
  set returnValue(value) { if (!value) stateOf(this).cancel(); }
  get cancelBubble() { return stateOf(this).stopped; }
  set cancelBubble(value) { stateOf(this).stopped ||= Boolean(value); }

  composedPath() { return [...(stateOf(this).path ?? [])]; }
  preventDefault() { stateOf(this).cancel(); }
  stopPropagation() { stateOf(this).stopped = true; }
  stopImmediatePropagation() { stateOf(this).stopped = stateOf(this).stoppedAtOnce = true; }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw errors.missing('initEvent', 'type');
    stateOf(this).initialize(`${type}`, bubbles, cancelable);
  }
}
defineInterfaces(Event);
defineConstants(Event, Object.keys(Phase));
showFields(Event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp'], { isBare: core.isNode });
if (core.isNode) Object.defineProperty(Event.prototype, 'isTrusted', IS_TRUSTED);

/**
 * A member of an event's dictionary: the function (value, name) that converts it, and its default.
 * Without a default it is required.
 * @typedef {any[]} Member
 */

/** @type {(name: string, value: unknown, member: Member) => unknown} */
function toMember(name, value, member) {
  if (value === undefined && member.length < 2) throw errors.wrongType(`init.${name}`, 'given', value);
  return member[0](value === undefined ? member[1] : value, `init.${name}`);
}

/** In place of a dictionary, for a direct subclass of Event: all its members, which need no conversion. */
class ReadyMembers {
  /** @param {Record<string, unknown>} values */
  constructor(values) { this.values = values; }
}

/** @type {WeakMap<Function, Record<string, Member>>} Those that a class inherits too. */
const membersByClass = new WeakMap();

/**
 * A subclass of `Base` that has a getter for each of `members`.
 * @param {string} name
 * @param {any} Base
 * @param {Record<string, Member>} members
 * @param {string} [legacyArguments] those of its method initNAME that follow `cancelable`
 * @returns {any}
 */
function eventClass(name, Base, members, legacyArguments) {
  const names = Object.keys(members).sort();
  const all = { ...membersByClass.get(Base), ...members };
  /** @type {(event: any) => any} */
  let valuesOf = () => null;
  const Class = class extends Base {
    #values;

    static {
      valuesOf = (event) => {
        if (isObject(event) && #values in event) return event.#values;
        throw errors.wrongThis(name, event);
      };
    }

    constructor(/** @type {string} */ type, /** @type {any} */ init = undefined) {
      if (arguments.length === 0) throw errors.missing(name, 'type');
      const isReady = init instanceof ReadyMembers;
      super(type, isReady ? undefined : init);
      const values = (this.#values = stateOf(this).members ??= isReady ? init.values : {});
      if (!isReady) for (const key of names) values[key] = toMember(key, init?.[key], members[key]);
    }
  };

  /** @param {object} added */
  const define = (added) => Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(added));
  for (const key of Object.keys(members)) define({ get [key]() { return valuesOf(this)[key]; } });
  if (legacyArguments) {
    define({
      [`init${name}`](/** @type {string} */ type, bubbles = false, cancelable = false, /** @type {any[]} */ ...rest) {
        const values = valuesOf(this);
        if (arguments.length === 0) throw errors.missing(`init${name}`, 'type');
        const given = legacyArguments.split(' ').map((key, index) => [key, toMember(key, rest[index], all[key])]);
        if (stateOf(this).initialize(`${type}`, bubbles, cancelable)) Object.assign(values, Object.fromEntries(given));
      },
    });
  }
  const length = names.some((key) => members[key].length < 2) ? 2 : 1;
  defineInterfaces(Object.defineProperties(Class, { name: { value: name }, length: { value: length } }));
  membersByClass.set(Class, all);
  return Class;
}

/** @type {Member} */
const ANY_OR_NULL = [(value) => value, null];

const CustomEvent = eventClass('CustomEvent', Event, { detail: ANY_OR_NULL }, 'detail');

module.exports = { Event, CustomEvent, Phase, ANY_OR_NULL, ReadyMembers, eventClass, isEvent, stateOf };
