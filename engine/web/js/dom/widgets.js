'use strict';
// Finds the behaviour of the controls that take the mouse and the keys for themselves.

const { innerOrNull } = require('./mutate.js');

/**
 * @typedef {object} Grip What a control does from a press until its release.
 * @property {any} target the element that keeps the mouse meanwhile, or null
 * @property {(input: any) => void} drag
 * @property {() => void} release
 */

/** `open` is a select's list. It has a method for each type of input, which says whether it took that. */
const popup = { open: /** @type {any} */ (null) };

function popupTakes(type, input) {
  if (popup.open && popup.open.owner.node !== core.domFocused()) popup.open.close();
  return Boolean(popup.open?.[type]?.(input));
}

/** The control that `element` is, or is inside, and its behaviour. Empty if there is none. */
function widgetOf(element) {
  const control = innerOrNull(core.domClosest(element.handle, 'select:enabled, input[type=range]:enabled', true));
  if (!control) return [];
  return [control, control.name === 'select' ? require('./select_input.js') : require('./range_input.js')];
}

/** @type {(target: any, input: any) => Grip | undefined} */
function pressWidget(target, input) {
  const [control, behaviour] = widgetOf(target);
  return behaviour?.press(control, input);
}

/** Returns whether a control has taken the key. */
function keyWidget(target, input) {
  const [control, behaviour] = widgetOf(target);
  return Boolean(behaviour?.key(control, input));
}

function typeInWidget(target, text) {
  const [control, behaviour] = widgetOf(target);
  behaviour?.type?.(control, text);
}

module.exports = { popup, popupTakes, pressWidget, keyWidget, typeInWidget };
