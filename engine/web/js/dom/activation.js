'use strict';
// What a click does to checkboxes, labels, forms and links.
// https://dom.spec.whatwg.org/#eventtarget-activation-behavior

const { Event, dispatch: dispatchEvent, dispatchTrusted } = require('../events.js');
const { innerOf } = require('./wrapper.js');
const { radioGroupOf, settleGroup, setChecked } = require('./radio_groups.js');
const { announce } = require('./edits.js');
const { MouseEvent, PointerEvent, SubmitEvent, BUBBLING } = require('./ui_events.js');

/** What opens and closes a <details>. */
const SUMMARY = 'details > summary:first-of-type';

/** @type {Record<string, Set<object>>} */
const busy = { click: new Set(), submit: new Set(), reset: new Set() };

/** A listener cannot start again what it is hearing of. */
function unlessBusy(element, action, run) {
  if (busy[action].has(element)) return;
  busy[action].add(element);
  try {
    run();
  } finally {
    busy[action].delete(element);
  }
}

function isLeftEmpty(control) {
  if (!control.required || control.readOnly || control.type === 'range' || control.matches(':disabled')) return false;
  if (control.type === 'radio') return !radioGroupOf(control).some(({ checked }) => checked);
  return control.type === 'checkbox' ? !control.checked : control.value === '';
}

/** DEVIATION: of all the constraints, only `required` is checked, and no message shows. */
function validate(form) {
  const empty = [...form.elements].filter(isLeftEmpty);
  empty.filter((control) => dispatchTrusted(control, new Event('invalid', { cancelable: true })))[0]?.focus();
  return empty.length === 0;
}

function submitForm(form, submitter) {
  if (!form.noValidate && !submitter?.hasAttribute('formnovalidate') && !validate(form)) return;
  const event = new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter });
  unlessBusy(form, 'submit', () => form.isConnected && dispatchTrusted(form, event) && form.submit());
}

function resetForm(form) {
  unlessBusy(form, 'reset', () => {
    if (!dispatchTrusted(form, new Event('reset', { bubbles: true, cancelable: true }))) return;
    for (const control of form.elements) if (control.matches('input, select, textarea')) core.domReset(innerOf(control).handle);
    [...form.elements].filter((control) => control.matches('input')).reverse().forEach(settleGroup);
  });
}

/**
 * Listeners see the new state, which is taken back if they cancel the click. It is not set through
 * `checked`, which React replaces in order to tell its own writes from the user's.
 */
function toggle(input, dispatch) {
  const wasChecked = input.checked;
  const isRadio = input.type === 'radio';
  const previous = isRadio ? radioGroupOf(input).find((radio) => radio.checked) : null;
  setChecked(input, isRadio || !wasChecked);
  if (!dispatch()) {
    setChecked(input, wasChecked);
    if (previous) setChecked(previous, true);
    return false;
  }
  if (input.isConnected && !(isRadio && wasChecked)) {
    announce(innerOf(input), 'input');
    announce(innerOf(input), 'change');
  }
  return true;
}

function activate({ name, node }, event) {
  if (name === 'label') {
    const { control } = node;
    if (!control || control.contains(event.target)) return;
    control.focus();
    simulateClick(innerOf(control), event.isTrusted);
  } else if (name === 'summary') {
    if (node.matches(SUMMARY)) node.parentNode.toggleAttribute('open');
  } else if (name === 'a') {
    require('./links.js').follow(node, event);
  } else if (node.form && !node.disabled) {
    if (node.type === 'submit') submitForm(node.form, node);
    else if (node.type === 'reset') resetForm(node.form);
  }
}

const canActivate = ({ name, handle }) =>
  ['input', 'button', 'label', 'summary', 'select', 'textarea'].includes(name) ||
  (name === 'a' && core.domAttribute(handle, 'href') !== null);

/** Runs `dispatch`, which fires `event` at `target`, and then the click's default action. */
function dispatchClick(target, event, dispatch) {
  let actor = event instanceof MouseEvent ? target : null;
  while (actor && !canActivate(actor)) actor = event.bubbles ? actor.parent : null;
  if (actor?.name === 'input' && ['checkbox', 'radio'].includes(actor.node.type)) {
    return toggle(actor.node, dispatch);
  }
  const allowed = dispatch();
  if (allowed && actor) activate(actor, event);
  return allowed;
}

/** A click without a mouse: from a script, a key or a label. */
function simulateClick(element, isTrusted) {
  if (core.domIsDisabled(element.handle)) return;
  const event = new PointerEvent('click', { ...BUBBLING, pointerId: -1 });
  unlessBusy(element, 'click', () => dispatchEvent(element.node, event, isTrusted));
}

module.exports = { SUMMARY, dispatchClick, simulateClick, submitForm, resetForm };
