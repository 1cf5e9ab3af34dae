'use strict';
// At most one radio button of a group is checked.
// https://html.spec.whatwg.org/multipage/input.html#radio-button-group

const { matchingIn } = require('./wrapper.js');
const { reactions } = require('./mutate.js');
const { handleOf } = require('./node.js');

function radioGroupOf(input) {
  if (!input.name) return [input];
  const radios = core.domQueryAll(handleOf(input.getRootNode()), 'input[type=radio]');
  return radios.filter((radio) => radio.name === input.name && radio.form === input.form);
}

/** Of those that arrive together, the last wins. */
const checkedRadiosIn = (root) => matchingIn(root, 'input[type=radio]:checked').map(({ node }) => node).reverse();

function watchRadios() {
  reactions.radios ??= { checkedIn: checkedRadiosIn, settle: settleGroup };
}

/** For an input that may have been checked, or have joined another group. */
function settleGroup(input) {
  if (input.type !== 'radio' || !core.domIsChecked(handleOf(input))) return;
  watchRadios();
  for (const other of radioGroupOf(input)) if (other !== input && other.checked) core.domSetChecked(handleOf(other), false);
}

function setChecked(input, checked) {
  core.domSetChecked(handleOf(input), checked);
  settleGroup(input);
}

module.exports = { radioGroupOf, watchRadios, settleGroup, setChecked };
