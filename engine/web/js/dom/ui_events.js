'use strict';
// https://w3c.github.io/uievents/

const { Event } = require('../../../host/js/events.js');
const { isNode, innerOf, page } = require('./wrapper.js');
const { BOUNDS, scrollPosition } = require('./geometry.js');

const MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };

/** A subclass of `Base` with read-only fields, whose `defaults` also give their types. */
function eventClass(name, Base, defaults) {
  const fields = Object.entries(defaults);
  const Class = class extends Base {
    #values = {};

    constructor(type, init = undefined) {
      super(type, init);
      for (const [field, fallback] of fields) {
        const value = init?.[field] ?? fallback;
        this.#values[field] = fallback === null ? value : fallback.constructor(value);
      }
    }

    static {
      for (const [field] of fields) {
        Object.defineProperty(this.prototype, field, {
          get() { return this.#values[field]; },
          enumerable: true,
          configurable: true,
        });
      }
    }
  };
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: name, configurable: true });
  return /** @type {any} */ (Object.defineProperty(Class, 'name', { value: name }));
}

function define(Class, members) {
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

/** @this {any} */
function getModifierState(key) {
  return this[{ Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' }[key]] ?? false;
}

const UIEvent = eventClass('UIEvent', Event, { view: null, detail: 0, which: 0 });
const FocusEvent = eventClass('FocusEvent', UIEvent, { relatedTarget: null });
const InputEvent = eventClass('InputEvent', UIEvent, { data: null, inputType: '', isComposing: false });
const SubmitEvent = eventClass('SubmitEvent', Event, { submitter: null });

const MouseEvent = eventClass('MouseEvent', UIEvent, {
  screenX: 0, screenY: 0, clientX: 0, clientY: 0, movementX: 0, movementY: 0, button: 0, buttons: 0,
  relatedTarget: null, ...MODIFIERS,
});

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
  pointerId: 0, pointerType: '', isPrimary: false, width: 1, height: 1, pressure: 0,
});
const WheelEvent = eventClass('WheelEvent', MouseEvent, {
  deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0,
});

const KeyboardEvent = eventClass('KeyboardEvent', UIEvent, {
  key: '', code: '', location: 0, repeat: false, isComposing: false, keyCode: 0, charCode: 0,
  ...MODIFIERS,
});
define(KeyboardEvent, /** @type {ThisType<any>} */ ({
  get which() { return this.keyCode; },
  getModifierState,
}));

/** What most events from a user have in common. */
const BUBBLING = { bubbles: true, cancelable: true, composed: true, view: globalThis };

module.exports = {
  UIEvent, FocusEvent, InputEvent, SubmitEvent, MouseEvent, PointerEvent, WheelEvent, KeyboardEvent,
  BUBBLING,
};
