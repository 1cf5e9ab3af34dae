'use strict';
// https://www.w3.org/TR/web-animations-1/#update-animations-and-send-events

const { toText, toDouble, orNull } = require('../../../host/js/idl.js');
const { Event, eventClass } = require('../../../host/js/event.js');
const { sinceOrigin } = require('../../../host/js/time_origin.js');
const { dispatchTrusted } = require('../events.js');
const { runInRenderStep } = require('../render_parts.js');

const FROM_CSS = { elapsedTime: [toDouble, 0], pseudoElement: [toText, ''] };
const AnimationEvent = eventClass('AnimationEvent', Event, { animationName: [toText, ''], ...FROM_CSS });
const TransitionEvent = eventClass('TransitionEvent', Event, { propertyName: [toText, ''], ...FROM_CSS });
const AnimationPlaybackEvent = eventClass('AnimationPlaybackEvent', Event, {
  currentTime: [orNull(toDouble), null], timelineTime: [orNull(toDouble), null],
});

/** @type {[target: object, event: object][]} */
let waiting = [];
/** While it is set, an event that is queued is still sent in this render step. */
let isUpdating = false;

function takeEventsOfCss() {
  const values = core.animationsTakeEvents();
  for (let i = 0; i < values.length; i += 5) {
    const [type, target, pseudoElement, name, elapsedTime] = values.slice(i, i + 5);
    const init = { bubbles: true, cancelable: true, pseudoElement, elapsedTime };
    waiting.push([target, type.startsWith('animation')
      ? new AnimationEvent(type, { ...init, animationName: name })
      : new TransitionEvent(type, { ...init, propertyName: name })]);
  }
}

function sendEvents() {
  const news = core.animationsWithNews();
  isUpdating = true;
  // A checkpoint follows, so what waits for a promise goes before any listener.
  if (news.length > 0) core.asScript(() => require('./animation.js').hearNews(news));
  isUpdating = false;
  takeEventsOfCss();
  const due = waiting;
  waiting = [];
  for (const [target, event] of due) dispatchTrusted(target, event);
}

const makeDue = () => runInRenderStep('animations', sendEvents);

/** @type {(animation: object, type: string, currentTime: number | null) => void} */
function queuePlaybackEvent(animation, type, currentTime) {
  // In Chromium `cancel` comes before `animationcancel`, but `finish` after `animationend`.
  if (type !== 'cancel') takeEventsOfCss();
  const timelineTime = sinceOrigin(core.animationsTime());
  waiting.push([animation, new AnimationPlaybackEvent(type, { currentTime, timelineTime })]);
  if (isUpdating) return;
  makeDue();
  core.requestFrame();
}

module.exports = { AnimationEvent, TransitionEvent, AnimationPlaybackEvent, makeDue, queuePlaybackEvent };
