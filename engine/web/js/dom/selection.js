'use strict';
// The page's selection, which React asks for. DEVIATION: no text can be selected, so it is always empty.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { Unconstructible } = require('./collections.js');
const { watchMissing } = require('./missing.js');

class Selection extends Unconstructible {
  get type() { return 'None'; }
  get isCollapsed() { return true; }
  get rangeCount() { return 0; }
  get anchorNode() { return null; }
  get anchorOffset() { return 0; }
  get focusNode() { return null; }
  get focusOffset() { return 0; }
  removeAllRanges() {}
  empty() {}
  toString() { return ''; }
}
defineInterfaces(Selection);
watchMissing(Selection);

const selection = Object.create(Selection.prototype);

module.exports = { Selection, getSelection: () => selection };
