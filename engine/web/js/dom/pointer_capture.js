'use strict';
// An element can keep the mouse until its release, as one that is dragged does.
// https://w3c.github.io/pointerevents/#pointer-capture

const { dispatchTrusted } = require('../events.js');
const { domError } = require('./wrapper.js');
const { PointerEvent } = require('./ui_events.js');

const MOUSE_ID = 1;

/** @type {{isPressed: boolean, wanted: any, holder: any}} `wanted` becomes `holder` at the next event. */
const capture = { isPressed: false, wanted: null, holder: null };

const hasCapture = (element, id) => (id | 0) === MOUSE_ID && capture.wanted === element;

function setCapture(element, id) {
  const failure = "Failed to execute 'setPointerCapture' on 'Element':";
  if ((id | 0) !== MOUSE_ID) throw domError(`${failure} No active pointer with the given id is found.`, 'NotFoundError');
  if (!element.node.isConnected) throw domError(`${failure} It is not in the document.`, 'InvalidStateError');
  if (capture.isPressed) capture.wanted = element;
}

/** Before each of the mouse's events. Returns the element that holds it, or null. */
function settleCapture(init) {
  if (!capture.wanted?.node.isConnected) capture.wanted = null;
  const { holder, wanted } = capture;
  if (holder === wanted) return holder;
  capture.holder = wanted;
  for (const [element, type] of [[holder, 'lostpointercapture'], [wanted, 'gotpointercapture']]) {
    if (element) dispatchTrusted(element.node, new PointerEvent(type, { ...init, cancelable: false }));
  }
  return wanted;
}

module.exports = { capture, hasCapture, setCapture, settleCapture };
