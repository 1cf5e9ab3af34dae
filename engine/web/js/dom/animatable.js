'use strict';
// The ways in to animations. The rest is loaded when a page first needs it.

const { defineLazyGlobals } = require('../../../host/js/globals.js');
const { include } = require('./wrapper.js');
const { Element } = require('./element.js');
const { Document } = require('./document.js');

const playback = () => require('./animation.js');
const events = () => require('./animation_events.js');

include(Element, {
  animate(keyframes, options = undefined) { return playback().animate(this, keyframes, options); },
  /** @param {any} [options] */
  getAnimations(options = undefined) { return playback().findAnimations(this, Boolean(options?.subtree)); },
});

include(Document, {
  getAnimations() { return playback().findAnimations(this, true); },
  get timeline() { return playback().timeline; },
});

defineLazyGlobals(playback, ['Animation', 'CSSAnimation', 'CSSTransition', 'AnimationTimeline', 'DocumentTimeline']);
defineLazyGlobals(() => require('./keyframe_effect.js'), ['AnimationEffect', 'KeyframeEffect']);
defineLazyGlobals(events, ['AnimationEvent', 'TransitionEvent', 'AnimationPlaybackEvent']);

core.hooks.animationsUpdated = () => events().makeDue();
core.hooks.animationsCommitted = () => playback().hearNewsAfterPaint();
