'use strict';
// https://www.w3.org/TR/web-animations-1/#the-keyframeeffect-interface. In C an animation and its
// effect are one, so both objects have the same handle.

const {
  BY_HOST, defineInterfaces, domError, isObject, requireHost, toDouble, toEnum, toSequence,
} = require('../../../host/js/idl.js');
const { ELEMENT, nodeArgument } = require('./wrapper.js');

const PSEUDO_ELEMENTS = ['', '::before', '::after'];
const NOT_PROPERTIES = ['offset', 'computedOffset', 'easing', 'composite'];

const toDashed = (key) => (key.startsWith('--') ? key
  : key.replace(/^cssFloat$/, 'float').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`));
const toCamel = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
const isIterable = (value) => isObject(value) && value[Symbol.iterator] !== undefined;

function toEasing(value) {
  const text = `${value}`;
  if (core.animationIsEasing(text)) return text;
  throw new TypeError(`'${text}' is not a valid value for easing`);
}

function notNegative(number, name) {
  if (number >= 0) return number;
  throw new TypeError(`${name} must be non-negative`);
}

function toDuration(value, name) {
  if (value === 'auto') return value;
  if (typeof value !== 'number') throw new TypeError(`${name} must be a number of milliseconds, or 'auto'`);
  return notNegative(value, name);
}

/** In the order of TimingValues: each member's conversion and default. */
const TIMING = Object.entries({
  delay: [toDouble, 0],
  direction: [(value, name) => toEnum(value, name, ['normal', 'reverse', 'alternate', 'alternate-reverse']), 'normal'],
  duration: [toDuration, 'auto'],
  easing: [toEasing, 'linear'],
  endDelay: [toDouble, 0],
  fill: [(value, name) => toEnum(value, name, ['none', 'forwards', 'backwards', 'both', 'auto']), 'auto'],
  iterationStart: [(value, name) => notNegative(toDouble(value, name), name), 0],
  iterations: [(value, name) => notNegative(+value, name), 1],
});

function warnOfComposite(operation) {
  if (operation === 'add' || operation === 'accumulate') {
    core.warn(`composite: '${operation}' is not supported: the keyframes replace the value.`);
  }
}

const toOffset = (value) => (value == null ? null : toDouble(value, 'offset'));
const propertyKeys = (object) => Object.keys(object).filter((key) => !NOT_PROPERTIES.includes(key)).sort();

function readKeyframe(given) {
  if (given != null && !isObject(given)) throw new TypeError('Keyframes must be objects, or null or undefined');
  const { offset, easing = 'linear', composite } = given ?? {};
  warnOfComposite(composite);
  const values = Object.fromEntries(propertyKeys(given ?? {}).map((key) => [key, `${given[key]}`]));
  return { offset: toOffset(offset), easing: toEasing(easing), values };
}

/** The form { left: ['0', '9px'] }. */
function readColumns(given) {
  const listOf = (value) => (isIterable(value) ? Array.from(value) : [value]);
  const byPlace = new Map();
  for (const key of propertyKeys(given)) {
    const values = listOf(given[key]);
    for (const [index, value] of values.entries()) {
      const place = values.length > 1 ? index / (values.length - 1) : 1;
      byPlace.set(place, { ...byPlace.get(place), [key]: `${value}` });
    }
  }
  listOf(given.composite).forEach(warnOfComposite);
  const offsets = listOf(given.offset).map(toOffset);
  const easings = listOf(given.easing ?? []).map(toEasing);
  return [...byPlace].sort(([a], [b]) => a - b).map(([place, values], index) => ({
    offset: offsets[index] ?? null,
    place: offsets.some((offset) => offset !== null) ? null : place,
    easing: easings[index % easings.length] ?? 'linear',
    values,
  }));
}

/** Those without an offset are spread evenly between their neighbours. */
function spaceOut(keyframes) {
  const places = keyframes.map(({ offset, place }) => offset ?? place ?? null);
  if (places.length > 1) places[0] ??= 0;
  if (places.length > 0) places[places.length - 1] ??= 1;
  for (let known = 0, next = 1; next < places.length; next++) {
    if (places[next] === null) continue;
    const step = (places[next] - places[known]) / (next - known);
    for (let i = known + 1; i < next; i++) places[i] = places[known] + step * (i - known);
    known = next;
  }
  return keyframes.map((keyframe, index) => ({ ...keyframe, place: places[index] }));
}

/** https://www.w3.org/TR/web-animations-1/#processing-a-keyframes-argument */
function readKeyframes(given) {
  if (given == null) return [];
  if (!isObject(given)) throw new TypeError('The keyframes must be an array or an object.');
  const keyframes = isIterable(given) ? toSequence(given, 'keyframes', readKeyframe) : readColumns(given);
  let previous = 0;
  for (const { offset } of keyframes.filter((keyframe) => keyframe.offset !== null)) {
    if (offset < 0 || offset > 1) throw new TypeError('Offsets must be null or in the range [0,1].');
    if (offset < previous) throw new TypeError('Offsets must be monotonically non-decreasing.');
    previous = offset;
  }
  return spaceOut(keyframes);
}

/** Of an animation that CSS has made. */
function computedKeyframes(handle) {
  core.domForceLayout('getKeyframes');
  const stops = core.animationStops(handle);
  const merged = new Map();
  for (let i = 0; i < stops.length; i += 4) {
    const [offset, easing, property, value] = stops.slice(i, i + 4);
    const key = `${offset} ${easing}`;
    merged.set(key, { offset, place: offset, easing, values: { ...merged.get(key)?.values, [toCamel(property)]: value } });
  }
  return [...merged.values()].sort((a, b) => a.offset - b.offset);
}

/** @type {(effect: any) => AnimationHandle} */
let handleOf;

class AnimationEffect {
  #handle;
  /** The members that are 'auto', which C knows only by what they come to. */
  #automatic = {};

  static { handleOf = (effect) => effect.#handle; }

  /** @param {unknown} [key] @param {any} [handle] */
  constructor(key = undefined, handle = undefined) {
    requireHost(key);
    this.#handle = handle;
  }

  #usedTiming() {
    const values = core.animationTiming(this.#handle);
    return Object.fromEntries(TIMING.map(([name], index) => [name, values[index]]));
  }

  getTiming() { return { ...this.#usedTiming(), ...this.#automatic }; }

  getComputedTiming() {
    const [, , , , localTime, , , progress, currentIteration, activeDuration, endTime] =
      core.animationPlayback(this.#handle);
    return { ...this.#usedTiming(), activeDuration, currentIteration, endTime, localTime, progress };
  }

  updateTiming(changes = undefined) {
    const timing = { ...this.#usedTiming(), ...this.#automatic };
    for (const [name, [convert]] of TIMING) {
      const value = changes?.[name];
      if (value !== undefined) timing[name] = /** @type {Function} */ (convert)(value, name);
    }
    this.#automatic = Object.fromEntries(Object.entries(timing).filter(([, value]) => value === 'auto'));
    core.animationSetTiming(this.#handle, ...Object.values(timing));
    require('./animation.js').hearOfEffect(this);
  }
}

function toPseudoElement(value) {
  const index = PSEUDO_ELEMENTS.indexOf(`${value ?? ''}`.toLowerCase().replace(/^:(?!:)/, '::'));
  if (index >= 0) return index;
  throw domError(`'${value}' is not a pseudo-element that can be animated here.`, 'SyntaxError');
}

class KeyframeEffect extends AnimationEffect {
  /** @type {any[] | null} Null while they are those of CSS. */
  #keyframes = null;
  #target;
  #pseudoElement;

  /** For an animation that CSS has made, the host passes BY_HOST and its handle. */
  constructor(target, keyframes, options = undefined) {
    const element = target === BY_HOST || target === null ? null : nodeArgument(target, 'constructor', 1, 'KeyframeEffect');
    if (element && element.type !== ELEMENT) throw new TypeError("A KeyframeEffect's target must be an element.");
    const given = isObject(options) ? /** @type {any} */ (options) : { duration: options === undefined ? 'auto' : +options };
    super(BY_HOST, target === BY_HOST ? keyframes : core.animationNew(element?.handle ?? null, toPseudoElement(given.pseudoElement)));
    [, , this.#target, this.#pseudoElement] = core.animationDescribe(handleOf(this));
    if (target === BY_HOST) return;
    warnOfComposite(given.composite);
    const timing = TIMING.map(([name, [, fallback]]) => [name, given[name] === undefined ? fallback : given[name]]);
    AnimationEffect.prototype.updateTiming.call(this, Object.fromEntries(timing));
    this.#setKeyframes(keyframes);
  }

  get target() { return this.#target; }
  get pseudoElement() { return this.#pseudoElement || null; }
  get composite() { return 'replace'; }

  getKeyframes() {
    return (this.#keyframes ?? computedKeyframes(handleOf(this))).map(({ offset, easing, values, place }) => (
      { offset, easing, composite: 'auto', ...values, computedOffset: place }));
  }

  setKeyframes(keyframes) { this.#setKeyframes(keyframes); }

  #setKeyframes(given) {
    const handle = handleOf(this);
    const keyframes = (this.#keyframes = readKeyframes(given));
    core.animationClearKeyframes(handle);
    for (const { place, easing, values } of keyframes) {
      core.animationAddKeyframe(handle, place);
      // By their names, a shorthand comes before the longhands that override it.
      for (const [key, value] of Object.entries(values)) {
        if (core.animationAddValue(handle, toDashed(key), value)) continue;
        core.warn(`In keyframes, ${toDashed(key)}: ${value} is not supported.`);
        delete values[key];
      }
      core.animationAddValue(handle, 'animation-timing-function', easing);
    }
  }
}
defineInterfaces(AnimationEffect, KeyframeEffect);

module.exports = { AnimationEffect, KeyframeEffect, handleOf };
