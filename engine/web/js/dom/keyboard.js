'use strict';
// Turns real keys into events, and edits the focused text control.

const { dispatchTrusted } = require('../events.js');
const { page } = require('./wrapper.js');
const { innerOrNull } = require('./mutate.js');
const { scrollElement } = require('./geometry.js');
const { KeyboardEvent, InputEvent, BUBBLING } = require('./ui_events.js');
const { simulateClick, submitForm } = require('./activation.js');
const { focused, focusNext, beginEdit, commitEdit } = require('./focus.js');

const KEY_CODES = {
  Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, Escape: 27, ' ': 32, PageUp: 33,
  PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40,
  Delete: 46, Meta: 91,
};
const LINE_PIXELS = 40;

/** @type {any} The key that is down. The text that it types follows as input of its own. */
let held = { keys: {}, code: '', allowed: true };
/** The button that Space is holding down. */
let pressedBySpace = null;

function keyTarget() {
  const element = focused();
  if (element && !core.domIsDisabled(element.handle)) return element;
  return innerOrNull(page.document.body ?? page.document.documentElement ?? page.document);
}

function fireKey(type, { text: key, code, keys, repeat }, charCode = 0) {
  const letter = /^(?:Key|Digit)(.)$/.exec(code)?.[1].charCodeAt(0);
  const keyCode = charCode || (KEY_CODES[key] ?? letter);
  const init = { ...BUBBLING, ...keys, key, code, repeat, keyCode, charCode };
  return dispatchTrusted(keyTarget().node, new KeyboardEvent(type, init));
}

/** The control's text on each side of the caret. */
function halves(control) {
  const before = core.domBeforeCaret(control.handle);
  return [before, core.domValue(control.handle).slice(before.length)];
}

/** `change` maps the halves to what they become. */
function edit(control, inputType, data, change) {
  if (control.node.readOnly || !fireInput('beforeinput', control, inputType, data)) return;
  const old = core.domValue(control.handle);
  const [before, after] = change(...halves(control));
  const value = before + after;
  const { maxLength } = control.node;
  if (value === old || (maxLength >= 0 && value.length > Math.max(maxLength, old.length))) return;
  beginEdit(control);
  core.domSetValue(control.handle, value);
  core.domSetCaretAfter(control.handle, before);
  fireInput('input', control, inputType, data);
}

function fireInput(type, control, inputType, data) {
  const init = { bubbles: true, cancelable: type === 'beforeinput', composed: true, inputType, data };
  return dispatchTrusted(control.node, new InputEvent(type, init));
}

const withoutLast = (text) => text.replace(/[^]$/u, '');
const withoutFirst = (text) => text.replace(/^[^]/u, '');

/** By key: the text before the caret's new place. */
const CARET_MOVES = {
  ArrowLeft: (before) => withoutLast(before),
  ArrowRight: (before, after) => before + (/^[^]/u.exec(after) ?? ''),
  Home: (before) => before.slice(0, before.lastIndexOf('\n') + 1),
  End: (before, after) => before + after.split('\n', 1)[0],
};

function editByKey(control, key) {
  if (key === 'Backspace') {
    edit(control, 'deleteContentBackward', null, (before, after) => [withoutLast(before), after]);
  } else if (key === 'Delete') {
    edit(control, 'deleteContentForward', null, (before, after) => [before, withoutFirst(after)]);
  } else if (Object.hasOwn(CARET_MOVES, key)) {
    core.domSetCaretAfter(control.handle, CARET_MOVES[key](...halves(control)));
  }
}

const isButton = ({ name, node }) =>
  name === 'button' || (name === 'input' && ['button', 'submit', 'reset'].includes(node.type));
const isBox = ({ name, node }) => name === 'input' && ['checkbox', 'radio'].includes(node.type);

function pressEnter(target) {
  if (target.name === 'textarea') {
    edit(target, 'insertLineBreak', null, (before, after) => [`${before}\n`, after]);
  } else if (isButton(target) || target.name === 'a') {
    simulateClick(target, true);
  } else if (target.name === 'input') {
    if (core.domIsTextControl(target.handle) && !fireInput('beforeinput', target, 'insertLineBreak', null)) return;
    commitEdit(target);
    const { form } = target.node;
    const submitter = form && [...form.elements].find((control) => control.type === 'submit');
    if (submitter) simulateClick(innerOrNull(submitter), true);
    else if (form) submitForm(form, null);
  }
}

function scrollByKey(key) {
  const pageHeight = core.domViewport()[1] - LINE_PIXELS;
  const distance =
    { ArrowUp: -LINE_PIXELS, ArrowDown: LINE_PIXELS, PageUp: -pageHeight, PageDown: pageHeight }[key];
  const root = page.document.documentElement;
  if (distance && root) scrollElement(root, [0, distance], true, 'scroll');
}

function keyDown(input) {
  const key = input.text;
  held = { ...input, allowed: fireKey('keydown', input) };
  if (!held.allowed) return;
  const target = keyTarget();
  if (key === 'Tab') {
    focusNext(input.keys.shiftKey ? -1 : 1);
  } else if (key === 'Enter') {
    if (fireKey('keypress', input, KEY_CODES.Enter)) pressEnter(keyTarget());
  } else if (core.domIsTextControl(target.handle)) {
    editByKey(target, key);
  } else if (key === ' ' && (isButton(target) || isBox(target))) {
    pressedBySpace = target;
    core.domSetActive(target.handle);
  } else {
    scrollByKey(key);
  }
}

function keyUp(input) {
  held = { keys: input.keys, code: '', allowed: true };
  const allowed = fireKey('keyup', input);
  const pressed = pressedBySpace;
  if (input.text !== ' ' || !pressed) return;
  pressedBySpace = null;
  core.domSetActive(null);
  if (allowed && pressed === focused()) simulateClick(pressed, true);
}

function text({ text: typed }) {
  if (!held.allowed || !typed) return;
  const isOneKey = [...typed].length === 1;
  if (isOneKey && !fireKey('keypress', { ...held, text: typed }, typed.codePointAt(0))) return;
  const target = keyTarget();
  if (!core.domIsTextControl(target.handle)) return;
  if (target.node.type === 'number' && /[^\d.e+-]/i.test(typed)) return;
  const data = target.name === 'textarea' ? typed : typed.replace(/\r?\n/g, ' ');
  edit(target, 'insertText', data, (before, after) => [before + data, after]);
}

module.exports = { keyDown, keyUp, text };
