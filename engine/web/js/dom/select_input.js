'use strict';
// What the mouse and the keys do to a <select>. The page hears nothing of what goes to an open list.

const { innerOf } = require('./wrapper.js');
const { innerOrNull } = require('./mutate.js');
const { reveal } = require('./geometry.js');
const { optionsIn, selectedIn, selectOnly } = require('./select.js');
const { announce } = require('./edits.js');
const { simulateClick } = require('./activation.js');
const { focusByMouse } = require('./focus.js');
const { popup } = require('./widgets.js');

/** Letters typed within this time of each other spell one label. */
const TYPING_MS = 1000;
const DROP_DOWN_PAGE = 3;

let typed = { text: '', time: -Infinity };
/** @type {any} In a list box: where a run of options that Shift selects begins, and where it ends. */
let anchor = null, cursor = null;

const rowsOf = ({ handle }) => core.domSelectRows(handle);
const choicesOf = ({ node }) => optionsIn(node).filter((option) => !option.matches(':disabled, [hidden]'));
const highlight = (option) => option && core.domSetHovered(innerOf(option).handle);

/** Returns a function that tells the page, if the selection is by then another. */
function watchSelection(select) {
  const before = selectedIn(select.node);
  return () => {
    const after = selectedIn(select.node);
    if (after.length === before.length && after.every((option, index) => option === before[index])) return;
    announce(select, 'input');
    announce(select, 'change');
  };
}

function pick(select, option, { shiftKey = false, ctrlKey = false } = {}) {
  const choices = choicesOf(select);
  const isMultiple = select.node.multiple;
  if (!(isMultiple && shiftKey && choices.includes(anchor))) anchor = option;
  cursor = option;
  if (isMultiple && ctrlKey) return core.domSetSelected(innerOf(option).handle, !option.selected);
  const [first, last] = [choices.indexOf(anchor), choices.indexOf(option)].sort((a, b) => a - b);
  selectOnly(select.node, option);
  for (const each of choices.slice(first, last + 1)) core.domSetSelected(innerOf(each).handle, true);
  return rowsOf(select) ? reveal(option) : undefined;
}

function choose(select, option, keys = {}) {
  const tell = watchSelection(select);
  if (option) pick(select, option, keys);
  tell();
}

function choiceAt(select, { x, y }) {
  const option = core.domHitTest(x, y)?.closest('option');
  return choicesOf(select).includes(option) ? option : null;
}

/** The option that a key leads to: undefined if it is not such a key, and null if there is no option. */
function choiceByKey(select, from, key) {
  const choices = choicesOf(select);
  const page = rowsOf(select) ? rowsOf(select) - 1 : DROP_DOWN_PAGE;
  const sideways = rowsOf(select) ? {} : { ArrowLeft: -1, ArrowRight: 1 };
  const distance = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity, ...sideways }[key];
  if (distance === undefined) return undefined;
  return choices[Math.min(Math.max(choices.indexOf(from) + distance, 0), choices.length - 1)] ?? null;
}

/** One letter again and again goes through the labels that start with it. */
function choiceByLetter(select, from, letter) {
  typed = { text: (core.now() - typed.time < TYPING_MS ? typed.text : '') + letter.toLowerCase(), time: core.now() };
  const isCycling = new Set(typed.text).size === 1;
  const choices = choicesOf(select);
  const start = Math.max(choices.indexOf(from) + Number(isCycling), 0);
  return [...choices.slice(start), ...choices.slice(0, start)]
    .find(({ label }) => label.toLowerCase().startsWith(isCycling ? letter.toLowerCase() : typed.text));
}

function openList(select) {
  const hovered = innerOrNull(core.domHovered());
  let current = selectedIn(select.node)[0];
  const moveTo = (option) => highlight(current = option ?? current);
  const close = () => {
    popup.open = null;
    core.domSetOpen(select.handle, false);
    core.domSetHovered(hovered?.node.isConnected ? hovered.handle : null);
  };
  const accept = () => {
    close();
    if (!choicesOf(select).includes(current)) return;
    choose(select, current);
    simulateClick(select, true);
  };
  const isOver = ({ x, y }) => select.node.contains(core.domHitTest(x, y));
  let isPressed = false;

  core.domSetOpen(select.handle, true);
  moveTo(current);
  popup.open = {
    owner: select,
    close,
    mouseMove: (input) => (moveTo(choiceAt(select, input)), true),
    click(input) {
      if (!this.mouseDown(input)) return false;
      return !popup.open || this.mouseUp(input);
    },
    wheel: (input) => (isOver(input) && core.domScrollWheel(input.x, input.y, input.deltaX, input.deltaY), true),
    mouseDown(input) {
      const takesIt = isPressed = isOver(input);
      if (!takesIt || core.domHitTest(input.x, input.y) === select.node) close();
      return takesIt;
    },
    mouseUp(input) {
      const option = choiceAt(select, input);
      if (!option) return isPressed;
      moveTo(option);
      accept();
      return true;
    },
    keyDown({ text: name }) {
      if (name === 'Escape') close();
      else if (name === 'Enter' || name === 'Tab') accept();
      else moveTo(choiceByKey(select, current, name));
      if (popup.open && current) reveal(current);
      return true;
    },
    keyUp: () => true,
    text: ({ text: letter }) => (moveTo(choiceByLetter(select, current, letter)), true),
  };
}

/** A list box selects as the mouse goes down, and tells the page as it comes up. */
function press(select, input) {
  focusByMouse(select);
  if (!rowsOf(select)) return void openList(select);
  const release = watchSelection(select);
  const pickAt = (place, keys) => choiceAt(select, place) && pick(select, choiceAt(select, place), keys);
  pickAt(input, input.keys);
  return { target: null, drag: (next) => input.keys.ctrlKey || pickAt(next, { shiftKey: true }), release };
}

const currentOf = ({ node }) => (node.multiple && node.contains(cursor) ? cursor : selectedIn(node)[0]);

/** Returns whether the key is one of a select's. */
function key(select, { text: name, keys }) {
  if (!rowsOf(select) && (name === ' ' || name === 'Enter' || (keys.altKey && /^Arrow(Up|Down)$/.test(name)))) {
    openList(select);
    return true;
  }
  const option = choiceByKey(select, currentOf(select), name);
  choose(select, option, { shiftKey: keys.shiftKey });
  return option !== undefined;
}

function type(select, letter) {
  choose(select, choiceByLetter(select, currentOf(select), letter));
}

module.exports = { press, key, type };
