'use strict';
// https://www.w3.org/TR/web-animations-1/#the-animation-interface. C plays an animation; this keeps
// its promises and events in step with the state that C reports.

const { BY_HOST, defineInterfaces, domError, requireHost, toDouble } = require('../../../host/js/idl.js');
const { sinceOrigin } = require('../../../host/js/time_origin.js');
const { EventTarget, LISTENER_ADDED, defineEventHandlers } = require('../events.js');
const { innerOf } = require('./wrapper.js');
const { KeyframeEffect, handleOf } = require('./keyframe_effect.js');

const PLAY_STATES = ['idle', 'running', 'paused', 'finished'];
const REPLACE_STATES = ['active', 'removed', 'persisted'];

class AnimationTimeline {
  /** @param {unknown} [key] */
  constructor(key = undefined) { requireHost(key); }
  get currentTime() { return sinceOrigin(core.animationsTime()); }
  get duration() { return null; }
}

class DocumentTimeline extends AnimationTimeline {
  /** @param {any} [options] */
  constructor(options = undefined) {
    super(BY_HOST);
    if (options?.originTime) core.warn('The originTime of a DocumentTimeline is not supported.');
  }
}

const timeline = new DocumentTimeline();

/** Its promise is made only if a script asks for it, so that no other shows in steps. */
class Outcome {
  /** @type {Promise<unknown> | null} */
  #promise = null;
  /** @type {{resolve: Function, reject: Function} | null} */
  #settlers = null;

  /** @param {object} animation */
  constructor(animation, isFulfilled) {
    this.animation = animation;
    this.isFulfilled = isFulfilled;
  }

  get promise() {
    return (this.#promise ??= new Promise((resolve, reject) => {
      if (this.isFulfilled) resolve(this.animation);
      else this.#settlers = { resolve, reject };
    }));
  }

  /** @param {(settle: () => void) => void} run */
  fulfil(run) {
    const settlers = this.#settlers;
    if (settlers && !this.isFulfilled) run(() => settlers.resolve(this.animation));
    this.isFulfilled = true;
  }

  /** @param {(settle: () => void) => void} run */
  abort(run) {
    const settlers = this.#settlers;
    if (!settlers || this.isFulfilled) return;
    this.#promise?.catch(() => {}); // it counts as handled
    run(() => settlers.reject(domError('The user aborted a request.', 'AbortError')));
  }
}

const atOnce = (settle) => settle();
/** As in Chromium, where no script may run between layout and the commit. */
const inATask = (settle) => core.queueTask('event', settle, 'animation promise');

/** @type {WeakMap<object, Animation>} */
const byEffect = new WeakMap();
/** @type {(animation: Animation, run: typeof atOnce, finishesNow: boolean) => void} */
let hear;
/** @type {(value: object) => boolean} */
let isAnimation;

class Animation extends EventTarget {
  #effect;
  #handle;
  #id = '';
  #ready = new Outcome(this, true);
  #finished = new Outcome(this, false);
  #cancellations = 0;
  #isRemoved = false;
  #willCheckFinish = false;
  /** The types that have had a listener. As in Chromium, no other event is queued. */
  #heard = new Set();

  static {
    hear = (animation, run, finishesNow) => animation.#hear(run, finishesNow);
    isAnimation = (value) => #handle in value;
  }

  /** @param {any} [effect] @param {unknown} [_timeline] */
  constructor(effect = null, _timeline = undefined) {
    super();
    if (effect !== null && !(effect instanceof KeyframeEffect)) {
      throw new TypeError("Failed to construct 'Animation': parameter 1 is not of type 'AnimationEffect'.");
    }
    if (byEffect.has(effect)) throw domError('loopscope cannot move an effect to another animation.', 'NotSupportedError');
    this.#effect = effect;
    this.#handle = effect ? handleOf(effect) : core.animationNew(null, 0);
    if (effect) byEffect.set(effect, this);
    this.#cancellations = this.#playback().cancellations;
    this.#hear(atOnce, false);
  }

  [LISTENER_ADDED](type) { this.#heard.add(type); }

  #playback() {
    const [state, isPending, replace, cancellations, currentTime, startTime, rate] = core.animationPlayback(this.#handle);
    return {
      state: PLAY_STATES[state], replaceState: REPLACE_STATES[replace], isPending, cancellations, currentTime, startTime, rate,
    };
  }

  #queueEvent(type, currentTime) {
    if (this.#heard.has(type)) require('./animation_events.js').queuePlaybackEvent(this, type, currentTime);
  }

  #hear(run, finishesNow) {
    const { state, isPending, cancellations, replaceState, currentTime } = this.#playback();
    core.animationWatch(this.#handle, this);
    if (cancellations !== this.#cancellations) {
      this.#cancellations = cancellations;
      this.#ready.abort(run);
      if (!this.#ready.isFulfilled) this.#ready = new Outcome(this, true);
      this.#finished.abort(run);
      this.#finished = new Outcome(this, false);
      this.#queueEvent('cancel', null);
    }
    if (!isPending) this.#ready.fulfil(run);
    else if (this.#ready.isFulfilled) this.#ready = new Outcome(this, false);

    if (state !== 'finished') {
      if (this.#finished.isFulfilled) this.#finished = new Outcome(this, false);
    } else if (finishesNow) {
      this.#notifyOfFinish(run);
    } else if (!this.#finished.isFulfilled && !this.#willCheckFinish) {
      // A script may yet move it back from its end.
      this.#willCheckFinish = true;
      core.queueJob('microtask', () => this.#notifyOfFinish(atOnce), 'finish notification');
    }
    if (replaceState === 'removed' && !this.#isRemoved) this.#queueEvent('remove', currentTime);
    this.#isRemoved = replaceState === 'removed';
  }

  #notifyOfFinish(run) {
    const { state, currentTime } = this.#playback();
    this.#willCheckFinish = false;
    if (state !== 'finished' || this.#finished.isFulfilled) return;
    this.#finished.fulfil(run);
    this.#queueEvent('finish', currentTime);
  }

  /** What CSS has made depends on styles, which may be out of date. */
  #flush(member) {
    if (this instanceof CSSAnimation || this instanceof CSSTransition) core.domForceLayout(member);
  }

  /** @param {string} action @param {number} [number] */
  #control(action, number = undefined) {
    if (action === 'play') this.#flush(action);
    this.#hear(atOnce, false);
    if (!core.animationControl(this.#handle, action, number)) {
      throw domError(`Failed to execute '${action}' on 'Animation': it never reaches an end.`, 'InvalidStateError');
    }
    this.#hear(atOnce, action === 'finish');
  }

  get id() { return this.#id; }
  set id(id) { core.animationSetName(this.#handle, this.#id = `${id}`); }
  get effect() { return this.#effect; }
  get timeline() { return timeline; }
  get replaceState() { return this.#playback().replaceState; }

  get playState() {
    this.#flush('playState');
    return this.#playback().state;
  }

  get pending() {
    this.#flush('pending');
    return this.#playback().isPending;
  }

  get ready() {
    this.#hear(atOnce, false);
    return this.#ready.promise;
  }

  get finished() {
    this.#hear(atOnce, false);
    return this.#finished.promise;
  }

  get currentTime() { return this.#playback().currentTime; }
  set currentTime(time) {
    if (time != null) this.#control('currentTime', toDouble(time, 'currentTime'));
    else if (this.#playback().currentTime !== null) throw new TypeError('currentTime may not be changed from resolved to unresolved');
  }

  get startTime() {
    const { startTime } = this.#playback();
    return startTime === null ? null : sinceOrigin(startTime);
  }
  set startTime(time) { this.#control('startTime', time == null ? NaN : toDouble(time, 'startTime') - sinceOrigin(0)); }

  get playbackRate() { return this.#playback().rate; }
  set playbackRate(rate) { this.#control('playbackRate', toDouble(rate, 'playbackRate')); }

  play() { this.#control('play'); }
  pause() { this.#control('pause'); }
  reverse() { this.#control('reverse'); }
  finish() { this.#control('finish'); }
  cancel() { this.#control('cancel'); }
  persist() { this.#control('persist'); }
  updatePlaybackRate(rate) { this.#control('updatePlaybackRate', toDouble(rate, 'playbackRate')); }

  commitStyles() {
    const target = this.#effect?.target;
    if (!target) return;
    if (this.#effect.pseudoElement) throw domError('A pseudo-element has no style attribute.', 'NoModificationAllowedError');
    core.domForceLayout('commitStyles');
    const declarations = core.animationDeclarations(this.#handle);
    if (declarations === null) throw domError('Target element is not rendered.', 'InvalidStateError');
    for (const [, name, value] of declarations.matchAll(/^(.*?): (.*)$/gm)) target.style.setProperty(name, value);
  }
}
defineEventHandlers(Animation.prototype, ['finish', 'cancel', 'remove']);

const nameOf = (animation) => core.animationDescribe(handleOf(animation.effect))[1];

class CSSTransition extends Animation {
  /** @param {unknown} [key] @param {AnimationHandle} [handle] */
  constructor(key = undefined, handle = undefined) {
    requireHost(key);
    super(new KeyframeEffect(BY_HOST, handle));
  }

  get transitionProperty() { return nameOf(this); }
}

class CSSAnimation extends Animation {
  /** @param {unknown} [key] @param {AnimationHandle} [handle] */
  constructor(key = undefined, handle = undefined) {
    requireHost(key);
    super(new KeyframeEffect(BY_HOST, handle));
  }

  get animationName() { return nameOf(this); }
}
defineInterfaces(AnimationTimeline, DocumentTimeline, Animation, CSSTransition, CSSAnimation);

/** @type {(target: object, keyframes: unknown, options: any) => Animation} */
function animate(target, keyframes, options) {
  const animation = new Animation(new KeyframeEffect(target, keyframes, options));
  if (options?.id !== undefined) animation.id = options.id;
  animation.play();
  return animation;
}

/** @type {(node: object, isDeep: boolean) => Animation[]} */
function findAnimations(node, isDeep) {
  core.domForceLayout('getAnimations');
  return core.animationsIn(innerOf(node).handle, isDeep).map((found) => (isAnimation(found) ? found
    : new [CSSTransition, CSSAnimation][core.animationDescribe(found)[0]](BY_HOST, found)));
}

/** @param {Animation[]} animations */
function hearNews(animations) {
  for (const animation of animations) hear(animation, atOnce, true);
}

function hearNewsAfterPaint() {
  for (const animation of core.animationsWithNews()) hear(animation, inATask, true);
}

/** @param {object} effect whose timing has changed */
function hearOfEffect(effect) {
  const animation = byEffect.get(effect);
  if (animation) hear(animation, atOnce, false);
}

module.exports = {
  Animation, CSSAnimation, CSSTransition, AnimationTimeline, DocumentTimeline, timeline,
  animate, findAnimations, hearNews, hearNewsAfterPaint, hearOfEffect,
};
