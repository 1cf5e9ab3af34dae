// https://w3c.github.io/event-timing/: how long it takes from an input to the paint that follows it.
'use strict';

const { stateOf } = require('../../host/js/event.js');
const { now, sinceOrigin } = require('../../host/js/time_origin.js');

const TIMED = /^((aux|dbl)?click|contextmenu|(mouse|pointer)(down|up|over|out|enter|leave)|key(down|press|up)|(before)?input)$/;
const CONTINUOUS = /^((mouse|pointer)move|wheel)$/;
const OF_INTERACTION = /^(pointerdown|pointerup|click|keydown|keyup)$/;
const ROUNDING_MS = 8;

/** @type {{fields: any, target: object}[]} */
const unpainted = [];
let interaction = 0;
let hasFirstInput = false;

/**
 * Dispatches an event that input has caused. Its timeStamp is when the user acted, however long ago.
 * @type {(target: object, event: object, sentAt: number, dispatch: () => boolean) => boolean}
 */
function timeDispatch(target, event, sentAt, dispatch) {
  const state = stateOf(event);
  const { type: name, cancelable } = state;
  const isTimed = TIMED.test(name);
  if (isTimed || CONTINUOUS.test(name)) state.time = sinceOrigin(sentAt);
  if (!isTimed) return dispatch();
  // web-vitals counts interactions by this step, which is Chromium's.
  if (name === 'pointerdown' || name === 'keydown') interaction += 7;
  const interactionId = OF_INTERACTION.test(name) ? interaction : 0;
  const fields = { name, entryType: 'event', startTime: state.time, duration: 0, interactionId, processingStart: now(), processingEnd: 0, cancelable };
  unpainted.push({ fields, target });
  core.awaitPaint();
  const result = dispatch();
  fields.processingEnd = now();
  return result;
}

core.hooks.painted = (time) => {
  const { addEvent } = require('./frame_timing.js');
  for (const { fields, target } of unpainted.splice(0)) {
    fields.duration = Math.round((sinceOrigin(time) - fields.startTime) / ROUNDING_MS) * ROUNDING_MS;
    addEvent(fields, target);
    if (hasFirstInput || !fields.interactionId) continue;
    hasFirstInput = true;
    addEvent({ ...fields, entryType: 'first-input' }, target);
  }
};

module.exports = { timeDispatch };
