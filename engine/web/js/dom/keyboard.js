'use strict';
// Turns real keys into events, and edits the focused text control.

const { Event, dispatchTrusted, listenersOf } = require('../events.js');
const { page } = require('./wrapper.js');
const { innerOrNull } = require('./mutate.js');
const { scrollElement } = require('./geometry.js');
const { KeyboardEvent, InputEvent, TextEvent, BUBBLING } = require('./ui_events.js');
const { simulateClick, submitForm } = require('./activation.js');
const { stepValue } = require('./html_elements.js');
const { radioGroupOf } = require('./radio_groups.js');
const { focused, moveFocus, focusNext } = require('./focus.js');
const { announce, beginEdit, commitEdit } = require('./edits.js');
const { keyWidget, typeInWidget } = require('./widgets.js');

const KEY_CODES = {
  Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, Escape: 27, ' ': 32, PageUp: 33,
  PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40,
  Insert: 45, Delete: 46, Meta: 91,
};
const PLACE_CODES = {
  Semicolon: 186, Equal: 187, Comma: 188, Minus: 189, Period: 190, Slash: 191, Backquote: 192,
  BracketLeft: 219, Backslash: 220, BracketRight: 221, Quote: 222,
};
const BEFORE_F1 = 111;
const LINE_PIXELS = 40;
const WHOLE_WAY = 2 ** 25;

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
  const functionKey = /^F\d+$/.test(code) ? BEFORE_F1 + Number(code.slice(1)) : undefined;
  const keyCode = charCode || (KEY_CODES[key] ?? letter ?? PLACE_CODES[code] ?? functionKey);
  const side = /^(?:Shift|Control|Alt|Meta)(Left|Right)$/.exec(code)?.[1];
  const location = code.startsWith('Numpad') ? 3 : { Left: 1, Right: 2 }[side];
  const init = { ...BUBBLING, ...keys, key, code, location, repeat, keyCode, charCode };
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
  const inserted = inputType === 'insertLineBreak' ? '\n' : data;
  if (inserted && !dispatchTrusted(control.node, new TextEvent('textInput', { ...BUBBLING, data: inserted }))) return;
  const old = core.domValue(control.handle);
  const [before, after] = change(...halves(control));
  const value = before + after;
  const { maxLength } = control.node;
  if (value === old || (maxLength >= 0 && value.length > Math.max(maxLength, old.length))) return;
  beginEdit(control);
  core.domSetValue(control.handle, value);
  core.domSetCaretAfter(control.handle, before);
  announceCaret(control);
  fireInput('input', control, inputType, data);
}

/** The controls that are owed a `selectionchange`. */
const withNewCaret = new Set();

const isHeard = (node, type) =>
  Boolean(listenersOf(node ?? globalThis, type)?.count) || (node !== null && isHeard(node.parentNode, type));

/** It is a task of its own, which steps would show at each key. So it is queued only for a listener. */
function announceCaret({ node }) {
  if (withNewCaret.has(node) || !isHeard(node, 'selectionchange')) return;
  withNewCaret.add(node);
  core.postEvent(() => {
    withNewCaret.delete(node);
    dispatchTrusted(node, new Event('selectionchange', { bubbles: true }));
  }, 'selectionchange');
}

function announceSearch({ node }) {
  if (node.type === 'search') dispatchTrusted(node, new Event('search', { bubbles: true }));
}

function clearSearch(control) {
  if (control.node.readOnly || !control.node.value) return;
  beginEdit(control);
  core.domSetValue(control.handle, '');
  core.domSetCaretAfter(control.handle, '');
  announce(control, 'input');
  announceSearch(control);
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

function stepByKey(control, count) {
  const old = control.node.value;
  if (control.node.readOnly) return;
  beginEdit(control);
  stepValue(control.node, count);
  if (control.node.value !== old) announce(control, 'input');
  commitEdit(control);
}

/** The arrows go round a group of radio buttons. */
function stepRadio({ node }, key) {
  const group = radioGroupOf(node).filter((radio) => !radio.matches(':disabled'));
  const next = group.at((group.indexOf(node) + (/Down|Right/.test(key) ? 1 : -1)) % group.length);
  if (next === node) return;
  moveFocus(innerOrNull(next), true);
  simulateClick(innerOrNull(next), true);
}

function editByKey(control, key) {
  if (key === 'Backspace') {
    edit(control, 'deleteContentBackward', null, (before, after) => [withoutLast(before), after]);
  } else if (key === 'Delete') {
    edit(control, 'deleteContentForward', null, (before, after) => [before, withoutFirst(after)]);
  } else if (control.node.type === 'number' && /^Arrow(Up|Down)$/.test(key)) {
    stepByKey(control, key === 'ArrowUp' ? 1 : -1);
  } else if (Object.hasOwn(CARET_MOVES, key)) {
    const [before, after] = halves(control);
    const moved = CARET_MOVES[key](before, after);
    core.domSetCaretAfter(control.handle, moved);
    if (moved !== before) announceCaret(control);
  } else if (key === 'Escape' && control.node.type === 'search') {
    clearSearch(control);
  }
}

const isButton = ({ name, node }) =>
  name === 'button' || name === 'summary' || (name === 'input' && ['button', 'submit', 'reset'].includes(node.type));
const isBox = ({ name, node }) => name === 'input' && ['checkbox', 'radio'].includes(node.type);

function pressEnter(target, input) {
  if (target.name === 'select') {
    keyWidget(target, input);
  } else if (target.name === 'textarea') {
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
    announceSearch(target);
  }
}

function scrollByKey(key) {
  const pageHeight = core.domViewport()[1] - LINE_PIXELS;
  const distance = {
    ArrowUp: -LINE_PIXELS, ArrowDown: LINE_PIXELS, PageUp: -pageHeight, PageDown: pageHeight,
    Home: -WHOLE_WAY, End: WHOLE_WAY,
  }[key];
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
    if (fireKey('keypress', input, KEY_CODES.Enter)) pressEnter(keyTarget(), input);
  } else if (core.domIsTextControl(target.handle)) {
    editByKey(target, key);
  } else if (key === ' ' && (isButton(target) || isBox(target))) {
    pressedBySpace = target;
    core.domSetActive(target.handle);
  } else if (isBox(target) && target.node.type === 'radio' && key.startsWith('Arrow')) {
    stepRadio(target, key);
  } else if (!keyWidget(target, input)) {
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
  if (isOneKey && !fireKey('keypress', { ...held, text: typed }, typed.charCodeAt(0))) return;
  const target = keyTarget();
  if (typed === ' ' && !focused()) return scrollByKey(held.keys.shiftKey ? 'PageUp' : 'PageDown');
  if (!core.domIsTextControl(target.handle)) return typeInWidget(target, typed);
  if (target.node.type === 'number' && /[^\d.e+-]/i.test(typed)) return;
  const data = target.name === 'textarea' ? typed : typed.replace(/\r?\n/g, ' ');
  edit(target, 'insertText', data, (before, after) => [before + data, after]);
}

module.exports = { keyDown, keyUp, text };
