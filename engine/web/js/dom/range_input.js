'use strict';
// What the mouse and the keys do to an <input type=range>.

const { BOUNDS } = require('./geometry.js');
const { getComputedStyle } = require('./style.js');
const { setRangeValue } = require('./html_elements.js');
const { announce, beginEdit, commitEdit } = require('./edits.js');

const isRightToLeft = ({ node }) => getComputedStyle(node).getPropertyValue('direction') === 'rtl';

/** Where the thumb's centre is at the least value, and how far it can travel from there. */
function trackOf(range, thumb) {
  core.domForceLayout('range');
  const [left, , width] = core.domGeometry(range.handle, BOUNDS) ?? [0, 0, 0];
  const style = getComputedStyle(range.node);
  const [before, after] = ['Left', 'Right'].map(
    (side) => thumb / 2 + (Number.parseFloat(style[`padding${side}`]) + Number.parseFloat(style[`border${side}Width`]) || 0));
  const length = Math.max(width - before - after, 1);
  return isRightToLeft(range) ? [left + width - after, -length] : [left + before, length];
}

function moveTo(range, value) {
  const [old] = core.domRange(range.handle);
  beginEdit(range);
  setRangeValue(range.handle, `${value}`);
  if (core.domRange(range.handle)[0] !== old) announce(range, 'input');
}

function drag(range, { x }) {
  const [, min, max, , thumb] = core.domRange(range.handle);
  const [start, length] = trackOf(range, thumb);
  moveTo(range, min + ((x - start) / length) * (max - min));
}

/** A press on the thumb only takes hold of it. */
function press(range, input) {
  const [value, min, max, , thumb] = core.domRange(range.handle);
  const [start, length] = trackOf(range, thumb);
  if (Math.abs(start + length * ((value - min) / (max - min) || 0) - input.x) > thumb / 2) drag(range, input);
  return { target: range, drag: (next) => drag(range, next), release: () => commitEdit(range) };
}

/** Returns whether the key is one of a range's. */
function key(range, { text }) {
  const [value, min, max, givenStep] = core.domRange(range.handle);
  const step = givenStep || (max - min) / 100;
  const [page, right] = [Math.max((max - min) / 10, step), isRightToLeft(range) ? -step : step];
  const distance = {
    ArrowUp: step, ArrowDown: -step, ArrowRight: right, ArrowLeft: -right, PageUp: page, PageDown: -page,
    Home: min - value, End: max - value,
  }[text];
  if (distance === undefined) return false;
  moveTo(range, value + distance);
  commitEdit(range);
  return true;
}

module.exports = { press, key };
