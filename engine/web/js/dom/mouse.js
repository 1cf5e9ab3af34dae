'use strict';
// Turns real mouse input, and a change of the viewport's size, into events.

const { Event, dispatchTrusted } = require('../events.js');
const { ELEMENT, innerOf } = require('./wrapper.js');
const { innerOrNull } = require('./mutate.js');
const { watchScrolling } = require('./geometry.js');
const { MouseEvent, PointerEvent, WheelEvent, BUBBLING } = require('./ui_events.js');
const { focusByMouse } = require('./focus.js');
const { capture, settleCapture } = require('./pointer_capture.js');
const { pressWidget } = require('./widgets.js');

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 4;
/** MouseEvent.buttons, by MouseEvent.button. */
const BUTTON_BITS = [1, 4, 2, 8, 16];

let buttons = 0;
let last = { x: NaN, y: NaN };
/** The newest press. `count` is 2 for the second of a double click. */
let press = { target: null, x: NaN, y: NaN, button: 0, time: 0, count: 0 };
/** A cancelled pointerdown silences mousedown, mousemove and mouseup until the release. */
let pointerOnly = false;
/** @type {import('./widgets.js').Grip | undefined} */
let grip;

function initFor({ x, y, keys, button }) {
  const [clientX, clientY] = [Math.floor(x), Math.floor(y)];
  return {
    ...BUBBLING, ...keys, clientX, clientY, screenX: clientX, screenY: clientY, button, buttons,
    pointerId: 1, pointerType: 'mouse', isPrimary: true, pressure: buttons ? 0.5 : 0,
  };
}

function fire(target, type, init) {
  const isPointer = /^(pointer|click|auxclick|contextmenu)/.test(type);
  return dispatchTrusted(target.node, new (isPointer ? PointerEvent : MouseEvent)(type, init));
}

/** A disabled control swallows presses and clicks on it, and on what is inside it. */
const isBlocked = (target) =>
  core.domClosest(target.handle, ':disabled:not(fieldset)', true) !== null;

/** `element` and its ancestors, from the inside out, that do not contain `other`. */
function pathOutside(element, other) {
  const path = [];
  for (; element?.type === ELEMENT && !element.contains(other); element = element.parent) {
    path.push(element);
  }
  return path;
}

function fireBoundaryEvents(family, from, to, init) {
  const direct = { ...init, bubbles: false, cancelable: false, composed: false };
  if (from) fire(from, `${family}out`, { ...init, relatedTarget: to?.node });
  for (const left of pathOutside(from, to)) {
    fire(left, `${family}leave`, { ...direct, relatedTarget: to?.node });
  }
  if (to) fire(to, `${family}over`, { ...init, relatedTarget: from?.node });
  for (const entered of pathOutside(to, from).reverse()) {
    fire(entered, `${family}enter`, { ...direct, relatedTarget: from?.node });
  }
}

/** Returns the element under the mouse, or null outside the viewport, after telling it so. */
function arrive(input) {
  const from = innerOrNull(core.domHovered());
  const holder = settleCapture(initFor(input)) ?? (grip?.target?.node.isConnected ? grip.target : null);
  const to = holder ?? innerOrNull(core.domHitTest(input.x, input.y));
  if (from !== to) {
    core.domSetHovered(to && to.handle);
    for (const family of ['pointer', 'mouse']) {
      fireBoundaryEvents(family, from, to, { ...initFor(input), button: 0 });
    }
  }
  return to;
}

function mouseMove(input) {
  const target = arrive(input);
  const movement = { movementX: input.x - last.x || 0, movementY: input.y - last.y || 0 };
  last = input;
  if (!target) return;
  fire(target, 'pointermove', { ...initFor(input), ...movement, button: -1 });
  if (!pointerOnly) fire(target, 'mousemove', { ...initFor(input), ...movement, button: 0 });
  grip?.drag(input);
}

function countClicks({ x, y, button }) {
  const isRepeat = button === press.button && core.now() - press.time < DOUBLE_CLICK_MS &&
    Math.hypot(x - press.x, y - press.y) <= DOUBLE_CLICK_PIXELS;
  return isRepeat ? press.count + 1 : 1;
}

function mouseDown(input, count = countClicks(input)) {
  const { x, y, button } = input;
  buttons |= BUTTON_BITS[button];
  capture.isPressed = true;
  const target = arrive(input);
  press = { target, x, y, button, time: core.now(), count };
  if (!target) return;
  if (button === 0 && core.domIsConnected(target.handle)) core.domSetActive(target.handle);
  const init = initFor(input);
  pointerOnly = !fire(target, 'pointerdown', init);
  if (isBlocked(target)) return focusByMouse(target);
  if (!pointerOnly && fire(target, 'mousedown', { ...init, detail: count })) {
    if (button === 0) grip = pressWidget(target, input);
    focusByMouse(target);
    if (core.domIsTextControl(target.handle)) core.domPlaceCaret(target.handle, x, y);
  }
  if (button === 2) fire(target, 'contextmenu', init);
}

/** The innermost element that holds both ends of a click. */
function clickTarget(pressed, released) {
  if (!pressed || !core.domIsConnected(pressed.handle)) return null;
  while (released && !released.contains(pressed)) released = released.parent;
  return released?.type === ELEMENT && !isBlocked(released) ? released : null;
}

function mouseUp(input) {
  const { target: pressed, count } = press;
  const wasPointerOnly = pointerOnly;
  press.target = null;
  pointerOnly = false;
  buttons &= ~BUTTON_BITS[input.button];
  const released = arrive(input);
  core.domSetActive(null);
  const init = { ...initFor(input), detail: count };
  if (released) fire(released, 'pointerup', { ...init, detail: 0 });
  if (released && !wasPointerOnly && !isBlocked(released)) fire(released, 'mouseup', init);
  grip?.release();
  grip = undefined;
  const target = clickTarget(capture.holder ?? pressed, released);
  if (!buttons) Object.assign(capture, { isPressed: false, wanted: null });
  settleCapture(initFor(input));
  if (!target) return;
  if (input.button !== 0) return void fire(target, 'auxclick', init);
  fire(target, 'click', init);
  if (count === 2) fire(target, 'dblclick', init);
}

/** A scripted or mirrored click, which is never half of a double click. */
function click(input) {
  mouseDown(input, 1);
  mouseUp(input);
}

function wheel(input) {
  const target = arrive(input)?.node;
  const { x, y, deltaX, deltaY } = input;
  const event = new WheelEvent('wheel', { ...initFor(input), deltaX, deltaY });
  if (!target || !dispatchTrusted(target, event) || !core.domIsConnected(innerOf(target).handle)) return;
  watchScrolling(target, () => core.domScrollWheel(x, y, deltaX, deltaY));
}

/** The app has scrolled for it already. */
function passiveWheel(input) {
  const target = arrive(input)?.node;
  const { deltaX, deltaY } = input;
  if (target) dispatchTrusted(target, new WheelEvent('wheel', { ...initFor(input), deltaX, deltaY, cancelable: false }));
}

function resize() {
  require('../render_parts.js').runInRenderStep('resize', () => dispatchTrusted(globalThis, new Event('resize')));
}

module.exports = { mouseMove, mouseDown, mouseUp, click, wheel, passiveWheel, resize };
