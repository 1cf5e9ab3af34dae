'use strict';
// A user's edits to a control, which `change` announces once they are over.

const { Event, dispatchTrusted } = require('../events.js');

/** @type {{ control: any, value: string } | null} */
let uncommitted = null;

/** @type {(control: any, type: 'input' | 'change') => void} */
function announce({ node }, type) {
  dispatchTrusted(node, new Event(type, { bubbles: true, composed: type === 'input' }));
}

/** Before the user changes a control's value. */
function beginEdit(control) {
  if (uncommitted?.control !== control) uncommitted = { control, value: control.node.value };
}

function commitEdit(control) {
  const edit = uncommitted;
  if (edit?.control !== control) return;
  uncommitted = null;
  if (edit?.value !== control.node.value) announce(control, 'change');
}

module.exports = { announce, beginEdit, commitEdit };
