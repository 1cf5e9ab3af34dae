'use strict';
// https://xhr.spec.whatwg.org/#interface-formdata, which React's form actions are given.
// DEVIATION: every value is a string, and no formdata event is fired.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { innerOf, isNode } = require('./wrapper.js');

/** https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set */
function valuesOf(control, submitter) {
  if (!control.name || control.matches(':disabled, fieldset, output')) return [];
  if (control.matches('select')) return [...control.selectedOptions].filter((one) => !one.matches(':disabled')).map(({ value }) => value);
  if (['submit', 'button', 'reset'].includes(control.type)) return control === submitter ? [control.value] : [];
  return ['checkbox', 'radio'].includes(control.type) && !control.checked ? [] : [control.value];
}

class FormData {
  /** @type {[string, string][]} */
  #entries = [];

  constructor(form = /** @type {any} */ (undefined), submitter = null) {
    if (form === undefined) return;
    if (!isNode(form) || innerOf(form).name !== 'form') {
      throw new TypeError("Failed to construct 'FormData': parameter 1 is not of type 'HTMLFormElement'.");
    }
    for (const control of form.elements) for (const value of valuesOf(control, submitter)) this.append(control.name, value);
  }

  append(name, value) { this.#entries.push([`${name}`, `${value}`]); }
  delete(name) { this.#entries = this.#entries.filter(([key]) => key !== `${name}`); }
  getAll(name) { return this.#entries.filter(([key]) => key === `${name}`).map(([, value]) => value); }
  get(name) { return this.getAll(name)[0] ?? null; }
  has(name) { return this.get(name) !== null; }

  set(name, value) {
    const place = this.#entries.findIndex(([key]) => key === `${name}`);
    this.delete(name);
    this.#entries.splice(place < 0 ? Infinity : place, 0, [`${name}`, `${value}`]);
  }

  entries() { return this.#entries.map(([name, value]) => [name, value]).values(); }
  keys() { return this.#entries.map(([name]) => name).values(); }
  values() { return this.#entries.map(([, value]) => value).values(); }
  [Symbol.iterator]() { return this.entries(); }

  forEach(callback, self = undefined) {
    for (const [name, value] of this) callback.call(self, value, name, this);
  }
}
defineInterfaces(FormData);

module.exports = { FormData };
