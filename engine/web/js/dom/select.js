'use strict';
// <select> and its options. C keeps which are selected (engine/dom/controls.c).
// https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element

const { defineInterfaces } = require('../../../host/js/idl.js');
const { ELEMENT, innerOf, isNode, include } = require('./wrapper.js');
const { HTMLCollection, liveQuery, liveList, sourceOf, defineNamedMembers } = require('./collections.js');
const { handleOf } = require('./node.js');
const { HTMLElement, attributeOf, reflect, BOOLEAN, countOr } = require('./element.js');
const { FormControl } = require('./form_owner.js');

/** Chromium ignores a greater `length`. */
const MAX_LENGTH = 100000;

const OPTIONS = ':scope > option, :scope > optgroup > option';
const optionsIn = (select) => core.domQueryAll(handleOf(select), OPTIONS);
const selectedIn = (select) => core.domQueryAll(handleOf(select), OPTIONS.replaceAll('option', 'option:checked'));

function selectOf({ parentNode }) {
  const parent = parentNode instanceof HTMLOptGroupElement ? parentNode.parentNode : parentNode;
  return parent instanceof HTMLSelectElement ? parent : null;
}

/** `option` may be undefined, which leaves even a drop-down empty. */
function selectOnly(select, option) {
  for (const other of selectedIn(select)) if (other !== option) core.domSetSelected(handleOf(other), false);
  if (option) core.domSetSelected(handleOf(option), true);
}

/** @type {WeakMap<object, any>} */
const owners = new WeakMap();

class HTMLOptionsCollection extends HTMLCollection {
  get selectedIndex() { return owners.get(this).selectedIndex; }
  set selectedIndex(index) { owners.get(this).selectedIndex = index; }
  get length() { return sourceOf(this).length(); }
  set length(length) { owners.get(this).length = length; }
  add(element, before = null) { owners.get(this).add(element, before); }
  remove(index) { owners.get(this).remove(index); }
}

function setOption(select, index, option) {
  if (option == null) return select.remove(index);
  if (index > select.length) select.length = index;
  const old = select.item(index);
  return old ? old.replaceWith(option) : select.add(option);
}

function makeOptions({ node }) {
  const options = liveQuery(HTMLOptionsCollection, () => optionsIn(node));
  sourceOf(options).setItem = (index, option) => setOption(node, index, option);
  owners.set(options, node);
  return options;
}

const makeSelected = ({ node }) =>
  liveList(HTMLCollection, { length: () => selectedIn(node).length, item: (index) => selectedIn(node)[index] });

class HTMLSelectElement extends HTMLElement {
  get type() { return attributeOf(this, 'multiple') === null ? 'select-one' : 'select-multiple'; }
  get options() { return innerOf(this).part(makeOptions); }
  get selectedOptions() { return innerOf(this).part(makeSelected); }
  get selectedIndex() { return optionsIn(this).indexOf(selectedIn(this)[0]); }
  set selectedIndex(index) { selectOnly(this, optionsIn(this)[index | 0]); }
  get value() { return selectedIn(this)[0]?.value ?? ''; }
  set value(value) { selectOnly(this, optionsIn(this).find((option) => option.value === `${value}`)); }

  get length() { return this.options.length; }
  set length(length) {
    length >>>= 0;
    const options = optionsIn(this);
    for (const option of options.slice(length).reverse()) option.remove();
    for (let count = options.length; count < length && length <= MAX_LENGTH; count++) this.add(core.domCreate(ELEMENT, 'option'));
  }

  item(index) { return this.options.item(index); }
  namedItem(name) { return this.options.namedItem(name); }
  [Symbol.iterator]() { return this.options[Symbol.iterator](); }

  add(element, before = /** @type {any} */ (null)) {
    if (!(element instanceof HTMLOptionElement || element instanceof HTMLOptGroupElement)) {
      throw new TypeError("Failed to execute 'add' on 'HTMLSelectElement': The provided value is not of type " +
        "'(HTMLOptGroupElement or HTMLOptionElement)'.");
    }
    const next = before === null || isNode(before) ? before : this.item(before);
    (next && this.contains(next) ? next.parentNode : this).insertBefore(element, next);
  }

  remove(...index) {
    if (index.length) this.item(index[0])?.remove();
    else HTMLElement.prototype['remove'].call(this);
  }
}
include(HTMLSelectElement, FormControl);
reflect(HTMLSelectElement, 'name');
reflect(HTMLSelectElement, 'disabled multiple required', BOOLEAN);
reflect(HTMLSelectElement, 'size', countOr(0));
defineNamedMembers(HTMLSelectElement, (select, key) => (/^\d+$/.test(key) ? select.options[key] : null));

class HTMLOptGroupElement extends HTMLElement {}
reflect(HTMLOptGroupElement, 'label');
reflect(HTMLOptGroupElement, 'disabled', BOOLEAN);

class HTMLOptionElement extends HTMLElement {
  get form() { return selectOf(this)?.['form'] ?? null; }
  get index() { return selectOf(this) ? optionsIn(selectOf(this)).indexOf(this) : 0; }
  get text() { return core.domText(handleOf(this)).match(/[^ \t\n\f\r]+/g)?.join(' ') ?? ''; }
  set text(text) { this.textContent = `${text}`; }
  get value() { return attributeOf(this, 'value') ?? this.text; }
  set value(value) { this.setAttribute('value', value); }
  get label() { return attributeOf(this, 'label') ?? this.text; }
  set label(label) { this.setAttribute('label', label); }

  get selected() { return core.domIsChecked(handleOf(this)); }
  set selected(selected) {
    if (Boolean(selected) === this.selected) return;
    core.domSetSelected(handleOf(this), Boolean(selected));
    if (selectOf(this)) core.domSettleSelect(handleOf(selectOf(this)));
  }
}
reflect(HTMLOptionElement, 'disabled defaultSelected', BOOLEAN);

function Option(text = '', value = undefined, defaultSelected = false, selected = false) {
  const option = core.domCreate(ELEMENT, 'option');
  option.text = text;
  if (value !== undefined) option.value = value;
  option.defaultSelected = defaultSelected;
  option.selected = selected;
  return option;
}
Option.prototype = HTMLOptionElement.prototype;

defineInterfaces(HTMLSelectElement, HTMLOptGroupElement, HTMLOptionElement, HTMLOptionsCollection);

module.exports = {
  HTMLSelectElement, HTMLOptGroupElement, HTMLOptionElement, HTMLOptionsCollection, Option, optionsIn, selectedIn,
  selectOnly,
};
