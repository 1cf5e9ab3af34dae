'use strict';
// What a click does to checkboxes, labels, forms and links.
// https://dom.spec.whatwg.org/#eventtarget-activation-behavior

const { Event, dispatch: dispatchEvent, dispatchTrusted } = require('../events.js');
const { innerOf } = require('./wrapper.js');
const { radioGroupOf } = require('./html_elements.js');
const { MouseEvent, PointerEvent, SubmitEvent, BUBBLING } = require('./ui_events.js');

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

function submitForm(form, submitter) {
  const event = new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter });
  unlessBusy(form, 'submit', () => form.isConnected && dispatchTrusted(form, event) && form.submit());
}

function resetForm(form) {
  unlessBusy(form, 'reset', () => {
    if (!dispatchTrusted(form, new Event('reset', { bubbles: true, cancelable: true }))) return;
    for (const control of form.elements) if (control.matches('input, textarea')) core.domReset(innerOf(control).handle);
  });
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
  if (input.isConnected && !(isRadio && wasChecked)) {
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

const canActivate = ({ name, handle }) =>
  ['input', 'button', 'label'].includes(name) || (name === 'a' && core.domAttribute(handle, 'href') !== null);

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

module.exports = { dispatchClick, simulateClick, submitForm, resetForm };
