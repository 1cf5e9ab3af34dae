'use strict';
// The classes of particular elements.

const { SWALLOWS, getEventHandler, setEventHandler } = require('../events.js');
const { PARSED, ATTRIBUTE_CHANGED, innerOf, isNode, include, domError, page } = require('./wrapper.js');
const { formOwnerOf, FormControl } = require('./form_owner.js');
const { watchRadios, settleGroup, setChecked } = require('./radio_groups.js');
const { handleOf, toText } = require('./node.js');
const {
  NodeList, HTMLCollection, defineNamedMembers, liveQuery, namedIn, staticNodeList,
} = require('./collections.js');
const {
  HTMLElement, attributeOf, reflect, BOOLEAN, countOr, oneOf,
} = require('./element.js');
const { WINDOW_EVENTS } = require('./handlers.js');
const { forcedAsync, textOf } = require('./scripts.js');

class HTMLBodyElement extends HTMLElement {}
for (const type of WINDOW_EVENTS) {
  Object.defineProperty(HTMLBodyElement.prototype, `on${type}`, {
    get: () => getEventHandler(globalThis, type),
    set: (handler) => { setEventHandler(globalThis, type, handler); },
    configurable: true,
  });
}

class HTMLOListElement extends HTMLElement {}
reflect(HTMLOListElement, 'start', countOr(1));

class HTMLLinkElement extends HTMLElement {}
reflect(HTMLLinkElement, 'href rel type');

class HTMLScriptElement extends HTMLElement {
  static supports(type) { return ['classic', 'module'].includes(`${type}`); }

  get text() { return textOf(innerOf(this)); }
  set text(source) { this.textContent = `${source}`; }
  get async() { return forcedAsync.has(innerOf(this)) || this.hasAttribute('async'); }
  set async(isAsync) {
    forcedAsync.delete(innerOf(this));
    this.toggleAttribute('async', Boolean(isAsync));
  }
}
reflect(HTMLScriptElement, 'src type');
reflect(HTMLScriptElement, 'defer noModule', BOOLEAN);

class HTMLButtonElement extends HTMLElement {}
include(HTMLButtonElement, FormControl);
reflect(HTMLButtonElement, 'type', oneOf('submit', 'button', 'reset'));
reflect(HTMLButtonElement, 'name value');
reflect(HTMLButtonElement, 'disabled', BOOLEAN);

const caretOf = (handle) => (core.domIsTextControl(handle) ? core.domBeforeCaret(handle).length : null);

/** What <input> and <textarea> share. */
const TextControl = {
  get selectionStart() { return caretOf(handleOf(this)); },
  set selectionStart(start) { this.setSelectionRange(start, start); },
  get selectionEnd() { return caretOf(handleOf(this)); },
  set selectionEnd(end) { this.setSelectionRange(end, end); },

  setSelectionRange(start, end) {
    if (start !== end) core.warn('Selecting text is not supported: only the caret moves.');
    core.domSetCaretAfter(handleOf(this), core.domValue(handleOf(this)).slice(0, end >>> 0));
  },

  select() { TextControl.setSelectionRange.call(this, 0, -1); },
};

/** The caret goes to the end only if the text is another. Controlled inputs write it back at each key. */
function setText(handle, text) {
  const caret = text === core.domValue(handle) ? core.domBeforeCaret(handle) : text;
  core.domSetValue(handle, text, true);
  core.domSetCaretAfter(handle, caret);
}

/** Keeps what `text` comes to within today's limits, so that wider ones do not bring it back. */
function setRangeValue(handle, text) {
  core.domSetValue(handle, text);
  core.domSetValue(handle, `${core.domRange(handle)[0]}`);
}

/** A value that was set while it was a text field, as every new input is at first. */
function moveValueToAttribute(input) {
  const handle = handleOf(input);
  const [value, checked] = [core.domValue(handle), core.domIsChecked(handle)];
  core.domReset(handle);
  if (checked !== core.domIsChecked(handle)) core.domSetChecked(handle, checked);
  if (value && value !== input.defaultValue) input.defaultValue = value;
}

/** DEVIATION: a number that is off its steps stays off them. */
function stepValue(input, count) {
  const [size, min, max] = ['step', 'min', 'max'].map((name) => numberIn(input, name));
  const value = Number((Number(input.value) + count * (size > 0 ? size : 1)).toPrecision(15));
  (input.type === 'range' ? setRangeValue : setText)(handleOf(input), `${value < min ? min : value > max ? max : value}`);
}

function step(input, count, method) {
  if (['range', 'number'].includes(input.type) && input.step.toLowerCase() !== 'any') return stepValue(input, count);
  throw domError(`Failed to execute '${method}' on 'HTMLInputElement': This form element is not steppable.`,
    'InvalidStateError');
}

class HTMLInputElement extends HTMLElement {
  get type() { return core.domInputType(handleOf(this)); }
  set type(type) { this.setAttribute('type', type); }
  get checked() { return core.domIsChecked(handleOf(this)); }
  set checked(checked) { setChecked(this, Boolean(checked)); }
  get defaultValue() { return attributeOf(this, 'value') ?? ''; }
  set defaultValue(value) { this.setAttribute('value', value); }
  get valueAsNumber() { return this.value === '' ? NaN : Number(this.value); }
  set valueAsNumber(number) { this.value = `${number}`; }

  get value() {
    if (this.type === 'checkbox' || this.type === 'radio') return attributeOf(this, 'value') ?? 'on';
    if (this.type === 'range') return `${core.domRange(handleOf(this))[0]}`;
    const value = core.domValue(handleOf(this));
    return this.type === 'number' && !Number.isFinite(Number(value)) ? '' : value;
  }
  set value(value) {
    const handle = handleOf(this);
    if (this.type === 'range') setRangeValue(handle, toText(value));
    else if (!core.domIsTextControl(handle)) this.defaultValue = toText(value);
    else setText(handle, toText(value).replace(/[\r\n]/g, ''));
  }

  stepUp(count = 1) { step(this, count | 0, 'stepUp'); }
  stepDown(count = 1) { step(this, -count | 0, 'stepDown'); }

  [PARSED]() { watchRadios(); }

  [ATTRIBUTE_CHANGED](name) {
    if (name === 'type' && !core.domIsTextControl(handleOf(this)) && this.type !== 'range') moveValueToAttribute(this);
    if (['checked', 'name', 'type', 'form'].includes(name)) settleGroup(this);
  }
}

class HTMLTextAreaElement extends HTMLElement {
  get type() { return 'textarea'; }
  get textLength() { return this.value.length; }
  get defaultValue() { return this.textContent; }
  set defaultValue(value) { this.textContent = value; }
  get value() { return core.domValue(handleOf(this)); }
  set value(value) { setText(handleOf(this), toText(value).replace(/\r\n?/g, '\n')); }
}

for (const Class of [HTMLInputElement, HTMLTextAreaElement]) {
  include(Class, FormControl, TextControl);
  reflect(Class, 'name placeholder');
  reflect(Class, 'disabled readOnly required', BOOLEAN);
  reflect(Class, 'maxLength', countOr(-1));
}
reflect(HTMLInputElement, 'min max step');
reflect(HTMLInputElement, 'size', countOr(20));
reflect(HTMLInputElement, 'defaultChecked', BOOLEAN);
reflect(HTMLTextAreaElement, 'rows', countOr(2));
reflect(HTMLTextAreaElement, 'cols', countOr(20));

class HTMLOutputElement extends HTMLElement {
  get value() { return this.textContent; }
  set value(value) { this.textContent = value; }
}

const numberIn = (element, name) => Number.parseFloat(attributeOf(element, name) ?? '');

function finite(value, property) {
  if (Number.isFinite(Number(value))) return Number(value);
  throw new TypeError(`Failed to set the '${property}' property on 'HTMLProgressElement': The ` +
    'provided double value is non-finite.');
}

class HTMLProgressElement extends HTMLElement {
  get max() { return numberIn(this, 'max') > 0 ? numberIn(this, 'max') : 1; }
  set max(max) { if (finite(max, 'max') > 0) this.setAttribute('max', Number(max)); }
  get value() { return Math.min(Math.max(numberIn(this, 'value') || 0, 0), this.max); }
  set value(value) { this.setAttribute('value', Math.max(finite(value, 'value'), 0)); }
  get position() { return this.hasAttribute('value') ? this.value / this.max : -1; }
}

class HTMLLabelElement extends HTMLElement {
  get control() {
    const id = attributeOf(this, 'for');
    if (id !== null) return page.document.getElementById(id);
    return core.domQuery(handleOf(this), 'input, button, select, textarea, progress, output');
  }
}
reflect(HTMLLabelElement, 'htmlFor');

class HTMLFieldSetElement extends HTMLElement {}
reflect(HTMLFieldSetElement, 'name');
reflect(HTMLFieldSetElement, 'disabled', BOOLEAN);

/** The controls of a form that share a name. */
class RadioNodeList extends NodeList {
  /** @this {any} */
  get value() { return [...this].find((control) => control.checked)?.value ?? ''; }
  /** @this {any} */
  set value(value) {
    const radio = [...this].find((control) => control.value === `${value}`);
    if (radio) radio.checked = true;
  }
}

class HTMLFormControlsCollection extends HTMLCollection {
  namedItem(name) {
    const controls = namedIn(this, `${name}`);
    if (controls.length < 2) return controls[0] ?? null;
    return Object.setPrototypeOf(staticNodeList(controls), RadioNodeList.prototype);
  }
}

const controlsOf = ({ node, handle }) => liveQuery(HTMLFormControlsCollection, () => {
  // Only by its id can a form own a control outside it.
  const root = handleOf(node.getRootNode());
  const mayOwnOthers = node.id && core.domQueryAll(root, '[form]').length > 0;
  return core.domQueryAll(mayOwnOthers ? root : handle, 'input, button, select, textarea, output, fieldset')
    .filter((control) => formOwnerOf(innerOf(control)) === node);
});

class HTMLFormElement extends HTMLElement {
  get elements() { return innerOf(this).part(controlsOf); }
  get length() { return this.elements.length; }
  submit() { core.warn('Submitting a form is not supported: the page stays as it is.'); }
  reset() { require('./activation.js').resetForm(this); }

  requestSubmit(submitter = /** @type {any} */ (null)) {
    const problem = "Failed to execute 'requestSubmit' on 'HTMLFormElement': The specified element is not";
    if (submitter !== null && !(isNode(submitter) && submitter.type === 'submit' && 'form' in submitter)) {
      throw new TypeError(`${problem} a submit button.`);
    }
    if (submitter && submitter.form !== this) throw domError(`${problem} owned by this form element.`, 'NotFoundError');
    require('./activation.js').submitForm(this, submitter);
  }

  /** DEVIATION: in Chromium, the events of a form inside another do not bubble to the outer one. */
  [SWALLOWS](type) { return type === 'submit' || type === 'reset'; }
}
reflect(HTMLFormElement, 'name action');
reflect(HTMLFormElement, 'noValidate', BOOLEAN);
reflect(HTMLFormElement, 'method', oneOf('get', 'post', 'dialog'));
defineNamedMembers(HTMLFormElement, (form, key) => (/^\d+$/.test(key) ? form.elements[key] : form.elements.namedItem(key)));

/** A class that adds nothing but its name. */
const plain = (name) => ({ [name]: class extends HTMLElement {} })[name];
const HTMLHeadingElement = plain('HTMLHeadingElement');
const HTMLMediaElement = plain('HTMLMediaElement');

/** By the element's name. Others are an HTMLElement. */
const CLASSES = new Map(Object.entries({
  audio: HTMLMediaElement,
  body: HTMLBodyElement,
  br: plain('HTMLBRElement'),
  button: HTMLButtonElement,
  dialog: plain('HTMLDialogElement'),
  div: plain('HTMLDivElement'),
  fieldset: HTMLFieldSetElement,
  form: HTMLFormElement,
  h1: HTMLHeadingElement,
  h2: HTMLHeadingElement,
  h3: HTMLHeadingElement,
  h4: HTMLHeadingElement,
  h5: HTMLHeadingElement,
  h6: HTMLHeadingElement,
  head: plain('HTMLHeadElement'),
  html: plain('HTMLHtmlElement'),
  iframe: plain('HTMLIFrameElement'),
  input: HTMLInputElement,
  label: HTMLLabelElement,
  li: plain('HTMLLIElement'),
  link: HTMLLinkElement,
  ol: HTMLOListElement,
  output: HTMLOutputElement,
  p: plain('HTMLParagraphElement'),
  pre: plain('HTMLPreElement'),
  progress: HTMLProgressElement,
  script: HTMLScriptElement,
  span: plain('HTMLSpanElement'),
  style: plain('HTMLStyleElement'),
  textarea: HTMLTextAreaElement,
  ul: plain('HTMLUListElement'),
  video: HTMLMediaElement,
}));

module.exports = { CLASSES, setRangeValue, stepValue };
