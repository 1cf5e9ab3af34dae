'use strict';
// https://w3c.github.io/uievents/

const { defineConstants, toDouble, toInterface, toText, orNull } = require('../../../host/js/idl.js');
const { eventClass } = require('../../../host/js/event.js');
const { Event, isEventTarget } = require('../events.js');
const { isNode, innerOf, page } = require('./wrapper.js');
const { BOUNDS, scrollPosition } = require('./geometry.js');

// The types of the members, with their defaults.
const FLAG = [Boolean, false];
const TEXT = [toText, ''];
const DOUBLE = [toDouble, 0];
const LONG = [(value) => value | 0, 0];
const UNSIGNED = [(value) => value >>> 0, 0];
const TARGET = [orNull(toInterface('EventTarget', isEventTarget)), null];
const MODIFIERS = { ctrlKey: FLAG, shiftKey: FLAG, altKey: FLAG, metaKey: FLAG };

function define(Class, members) {
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

/** @this {any} */
function getModifierState(key) {
  return this[{ Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' }[key]] ?? false;
}

const UIEvent = eventClass('UIEvent', Event, {
  view: [orNull(toInterface('Window', (value) => value === globalThis)), null], detail: LONG, which: UNSIGNED,
}, 'view detail');
const FocusEvent = eventClass('FocusEvent', UIEvent, { relatedTarget: TARGET });
const InputEvent = eventClass('InputEvent', UIEvent, { data: [orNull(toText), null], inputType: TEXT, isComposing: FLAG });
const TextEvent = eventClass('TextEvent', UIEvent, { data: TEXT });
const SubmitEvent = eventClass('SubmitEvent', Event, {
  submitter: [orNull(toInterface('HTMLElement', (value) => isNode(value) && Boolean(value.tagName))), null],
});

const MouseEvent = eventClass('MouseEvent', UIEvent, {
  screenX: DOUBLE, screenY: DOUBLE, clientX: DOUBLE, clientY: DOUBLE, movementX: DOUBLE, movementY: DOUBLE,
  button: [(value) => (value << 16) >> 16, 0], buttons: [(value) => value & 0xffff, 0], relatedTarget: TARGET, ...MODIFIERS,
}, 'view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget');

const pageScroll = (axis) => scrollPosition(page.document.documentElement)[axis];

function targetCorner(event, axis) {
  if (!isNode(event.target) || !event.target.tagName) return 0;
  core.domForceLayout(axis ? 'offsetY' : 'offsetX');
  const corner = core.domGeometry(innerOf(event.target).handle, BOUNDS)?.[axis] ?? 0;
  return Math.round(corner + (axis ? event.target.clientTop : event.target.clientLeft));
}

define(MouseEvent, /** @type {ThisType<any>} */ ({
  get x() { return this.clientX; },
  get y() { return this.clientY; },
  get pageX() { return this.clientX + pageScroll(0); },
  get pageY() { return this.clientY + pageScroll(1); },
  get offsetX() { return this.clientX - targetCorner(this, 0); },
  get offsetY() { return this.clientY - targetCorner(this, 1); },
  get which() { return this.button + 1; },
  getModifierState,
}));

const PointerEvent = eventClass('PointerEvent', MouseEvent, {
  pointerId: LONG, pointerType: TEXT, isPrimary: FLAG, width: [toDouble, 1], height: [toDouble, 1], pressure: DOUBLE,
});
const WheelEvent = eventClass('WheelEvent', MouseEvent, {
  deltaX: DOUBLE, deltaY: DOUBLE, deltaZ: DOUBLE, deltaMode: UNSIGNED,
});
defineConstants(WheelEvent, ['PIXEL', 'LINE', 'PAGE'].map((unit) => `DOM_DELTA_${unit}`));

const KeyboardEvent = eventClass('KeyboardEvent', UIEvent, {
  key: TEXT, code: TEXT, location: UNSIGNED, repeat: FLAG, isComposing: FLAG, keyCode: UNSIGNED, charCode: UNSIGNED,
  ...MODIFIERS,
}, 'view key location ctrlKey altKey shiftKey metaKey');
defineConstants(KeyboardEvent, ['STANDARD', 'LEFT', 'RIGHT', 'NUMPAD'].map((place) => `DOM_KEY_LOCATION_${place}`));
define(KeyboardEvent, /** @type {ThisType<any>} */ ({
  get which() { return this.keyCode; },
  getModifierState,
}));

/** What most events from a user have in common. */
const BUBBLING = { bubbles: true, cancelable: true, composed: true, view: globalThis };

module.exports = {
  UIEvent, FocusEvent, InputEvent, SubmitEvent, MouseEvent, PointerEvent, WheelEvent, KeyboardEvent,
  TextEvent, BUBBLING,
};
