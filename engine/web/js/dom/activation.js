'use strict';
// What a click does to checkboxes, labels, forms and links.
// https://dom.spec.whatwg.org/#eventtarget-activation-behavior

const { Event, EventTarget, dispatchTrusted } = require('../../../host/js/events.js');
const { innerOf } = require('./wrapper.js');
const { radioGroupOf } = require('./html_elements.js');
const { MouseEvent, PointerEvent, SubmitEvent, BUBBLING } = require('./ui_events.js');

function submitForm(form, submitter) {
  const event = new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter });
  if (form.isConnected && dispatchTrusted(form, event)) form.submit();
}

function resetForm(form) {
  if (!dispatchTrusted(form, new Event('reset', { bubbles: true, cancelable: true }))) return;
  for (const control of form.querySelectorAll('input, textarea')) core.domReset(innerOf(control).handle);
}

/** Listeners see the new state, which is taken back if they cancel the click. */
function toggle(input, dispatch) {
  const wasChecked = input.checked;
  const isRadio = input.type === 'radio';
  const previous = isRadio ? radioGroupOf(input).find((radio) => radio.checked) : null;
  input.checked = isRadio || !wasChecked;
  if (!dispatch()) {
    input.checked = wasChecked;
    if (previous) previous.checked = true;
    return false;
  }
  if (input.isConnected && input.checked !== wasChecked) {
    dispatchTrusted(input, new Event('input', { bubbles: true, composed: true }));
    dispatchTrusted(input, new Event('change', { bubbles: true }));
  }
  return true;
}

function activate({ name, node }, event) {
  if (name === 'label') {
    const { control } = node;
    if (!control || control.contains(event.target)) return;
    control.focus();
    simulateClick(innerOf(control), event.isTrusted);
  } else if (name === 'a') {
    const url = node.getAttribute('href');
    if (url && !/^#$|^javascript:\s*(void\W*0\W*|;)?$/.test(url)) {
      core.warn(`Following a link (${url}) is not supported: the page stays as it is.`);
    }
  } else if (node.form && !node.disabled) {
    if (node.type === 'submit') submitForm(node.form, node);
    else if (node.type === 'reset') resetForm(node.form);
  }
}

/** Runs `dispatch`, which fires `event` at `target`, and then the click's default action. */
function dispatchClick(target, event, dispatch) {
  let actor = event instanceof MouseEvent ? target : null;
  while (actor && !['input', 'button', 'label', 'a'].includes(actor.name)) {
    actor = event.bubbles ? actor.parent : null;
  }
  if (actor?.name === 'input' && ['checkbox', 'radio'].includes(actor.node.type)) {
    return toggle(actor.node, dispatch);
  }
  const allowed = dispatch();
  if (allowed && actor) activate(actor, event);
  return allowed;
}

const beingClicked = new Set();

/** A click without a mouse: from a script, a key or a label. */
function simulateClick(element, isTrusted) {
  if (core.domIsDisabled(element.handle) || beingClicked.has(element)) return;
  const event = new PointerEvent('click', { ...BUBBLING, pointerId: -1 });
  beingClicked.add(element);
  try {
    dispatchClick(element, event, () => (isTrusted
      ? dispatchTrusted(element.node, event)
      : EventTarget.prototype.dispatchEvent.call(element.node, event)));
  } finally {
    beingClicked.delete(element);
  }
}

module.exports = { dispatchClick, simulateClick, submitForm, resetForm };
