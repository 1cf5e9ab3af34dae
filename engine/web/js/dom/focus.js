'use strict';
// Which element has the keyboard, and the events that say so.

const { dispatchTrusted } = require('../events.js');
const { ELEMENT, innerOf, page } = require('./wrapper.js');
const { innerOrNull } = require('./mutate.js');
const { BOUNDS, reveal } = require('./geometry.js');
const { FocusEvent } = require('./ui_events.js');
const { radioGroupOf } = require('./radio_groups.js');
const { SUMMARY } = require('./activation.js');
const { commitEdit } = require('./edits.js');

const FOCUSABLE = `button, input, select, textarea, a[href], ${SUMMARY}`;

const focused = () => innerOrNull(core.domFocused());

/** Null for an element that takes no focus. */
function tabIndexOf(element) {
  const index = Number.parseInt(core.domAttribute(element.handle, 'tabindex') ?? '', 10);
  if (!Number.isNaN(index)) return index;
  return core.domClosest(element.handle, FOCUSABLE, false) ? 0 : null;
}

function canFocus(element) {
  return element.type === ELEMENT && tabIndexOf(element) !== null &&
    !core.domIsDisabled(element.handle) && core.domGeometry(element.handle, BOUNDS) !== null;
}

function announce(element, [type, bubblingType], other) {
  const init = { composed: true, view: globalThis, relatedTarget: other?.node };
  dispatchTrusted(element.node, new FocusEvent(type, init));
  dispatchTrusted(element.node, new FocusEvent(bubblingType, { ...init, bubbles: true }));
}

/** `element` may be null. `byKeyboard` shows the focus ring, as a text control always does. */
function moveFocus(element, byKeyboard) {
  const old = focused();
  if (old === element) return;
  if (old) {
    core.domSetFocused(null, false);
    commitEdit(old);
    announce(old, ['blur', 'focusout'], element);
  }
  // A listener may have sent the focus elsewhere, or taken the element away.
  if (!element || focused() || !core.domIsConnected(element.handle)) return;
  core.domSetFocused(element.handle, byKeyboard || core.domIsTextControl(element.handle));
  announce(element, ['focus', 'focusin'], old);
}

function focus(element, options) {
  core.domForceLayout('focus');
  if (!canFocus(element)) return;
  if (!options?.preventScroll) reveal(element.node);
  moveFocus(element, false);
}

function blur(element) {
  if (focused() === element) moveFocus(null, false);
}

function focusByMouse(target) {
  while (target && !canFocus(target)) target = target.parent;
  moveFocus(target, false);
}

/** Of a group of radio buttons, Tab stops only at the one that is checked. */
const isPassedOver = ({ name, node }) =>
  name === 'input' && node.type === 'radio' && !node.checked && radioGroupOf(node).some(({ checked }) => checked);

/** The Tab key. There is nothing outside the page, so the order wraps around. */
function focusNext(step) {
  const current = focused();
  const rank = (element) => tabIndexOf(element) || Number.MAX_SAFE_INTEGER;
  const stops = core.domQueryAll(innerOf(page.document).handle, `${FOCUSABLE}, [tabindex]`)
    .map(innerOf)
    .filter((element) => element === current || (canFocus(element) && rank(element) > 0 && !isPassedOver(element)))
    .sort((a, b) => rank(a) - rank(b));
  const from = stops.includes(current) ? stops.indexOf(current) : Math.min(-step, 0);
  const next = stops.at((from + step) % stops.length);
  if (!next) return;
  reveal(next.node);
  moveFocus(next, true);
}

module.exports = { focused, tabIndexOf, moveFocus, focus, blur, focusByMouse, focusNext };
