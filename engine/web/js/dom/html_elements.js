'use strict';
// The classes of particular elements.

const { innerOf, page } = require('./wrapper.js');
const { handleOf, toText } = require('./node.js');
const { HTMLElement, liveSelection, reflect, attributeOf } = require('./element.js');
const { WINDOW_EVENTS } = require('./handlers.js');
const mutate = require('./mutate.js');

class HTMLBodyElement extends HTMLElement {}
for (const type of WINDOW_EVENTS) {
  Object.defineProperty(HTMLBodyElement.prototype, `on${type}`, {
    get: () => globalThis[`on${type}`],
    set: (handler) => { globalThis[`on${type}`] = handler; },
    configurable: true,
  });
}

class HTMLAnchorElement extends HTMLElement {}
reflect(HTMLAnchorElement, 'href target rel');

class HTMLLinkElement extends HTMLElement {}
reflect(HTMLLinkElement, 'href rel type');

class HTMLScriptElement extends HTMLElement {
  get text() { return this.textContent; }
  set text(source) { this.textContent = source; }
}
reflect(HTMLScriptElement, 'src type', 'async defer noModule');

/** DEVIATION: a template keeps its children until a script first asks for its content. */
function takeContent(template) {
  const content = mutate.createFragment();
  for (const child of mutate.childrenOf(template)) mutate.insert(content, innerOf(child), null);
  return content.node;
}

class HTMLTemplateElement extends HTMLElement {
  get content() { return innerOf(this).part(takeContent); }
}

class HTMLButtonElement extends HTMLElement {
  get type() {
    const type = attributeOf(this, 'type')?.toLowerCase();
    return type === 'button' || type === 'reset' ? type : 'submit';
  }
  set type(type) { this.setAttribute('type', type); }
  get form() { return this.closest('form'); }
}
reflect(HTMLButtonElement, 'name value', 'disabled');

/** What <input> and <textarea> share. */
const TextControl = {
  get form() { return core.domClosest(handleOf(this), 'form', true); },
  get selectionStart() { return core.domBeforeCaret(handleOf(this)).length; },
  get selectionEnd() { return core.domBeforeCaret(handleOf(this)).length; },
  get maxLength() { return Number.parseInt(attributeOf(this, 'maxlength') ?? '-1', 10); },
  set maxLength(length) { mutate.setAttribute(innerOf(this), 'maxlength', `${length | 0}`); },

  setSelectionRange(start, end) {
    if (start !== end) core.warn('Selecting text is not supported: only the caret moves.');
    core.domSetCaretAfter(handleOf(this), core.domValue(handleOf(this)).slice(0, end >>> 0));
  },

  select() { TextControl.setSelectionRange.call(this, 0, -1); },
};

function setChecked(input, checked) {
  if (checked && input.type === 'radio') {
    for (const other of radioGroupOf(input)) core.domSetChecked(handleOf(other), false);
  }
  core.domSetChecked(handleOf(input), checked);
}

function radioGroupOf(input) {
  if (!input.name) return [input];
  const radios = core.domQueryAll(handleOf(input.form ?? input.getRootNode()), 'input[type=radio]');
  return radios.filter((radio) => radio.name === input.name && radio.form === input.form);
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
    const value = core.domValue(handleOf(this));
    return this.type === 'number' && !Number.isFinite(Number(value)) ? '' : value;
  }
  set value(value) {
    if (!core.domIsTextControl(handleOf(this))) this.defaultValue = toText(value);
    else core.domSetValue(handleOf(this), toText(value).replace(/[\r\n]/g, ''));
  }
}

class HTMLTextAreaElement extends HTMLElement {
  get type() { return 'textarea'; }
  get defaultValue() { return this.textContent; }
  set defaultValue(value) { this.textContent = value; }
  get value() { return core.domValue(handleOf(this)); }
  set value(value) { core.domSetValue(handleOf(this), toText(value).replace(/\r\n?/g, '\n')); }
}

for (const Class of [HTMLInputElement, HTMLTextAreaElement]) {
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(TextControl));
  reflect(Class, 'name placeholder', 'disabled readOnly required');
}
reflect(HTMLInputElement, 'min max step');
reflect(HTMLTextAreaElement, 'rows cols');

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
    return core.domQuery(handleOf(this), 'input, button, textarea, progress, output');
  }
}
reflect(HTMLLabelElement, 'htmlFor');

class HTMLFieldSetElement extends HTMLElement {}
reflect(HTMLFieldSetElement, 'name', 'disabled');

const controlsOf = (form) => liveSelection(form.node, 'input, button, textarea, output, fieldset');

class HTMLFormElement extends HTMLElement {
  get elements() { return innerOf(this).part(controlsOf); }
  submit() { core.warn('Submitting a form is not supported: the page stays as it is.'); }
  requestSubmit(submitter) { require('./activation.js').submitForm(this, submitter ?? null); }
  reset() { require('./activation.js').resetForm(this); }
}
reflect(HTMLFormElement, 'name action method');

/** A class that adds nothing but its name. */
const plain = (name) => ({ [name]: class extends HTMLElement {} })[name];
const HTMLHeadingElement = plain('HTMLHeadingElement');

/** By the element's name. Others are an HTMLElement. */
const CLASSES = new Map(Object.entries({
  a: HTMLAnchorElement,
  body: HTMLBodyElement,
  br: plain('HTMLBRElement'),
  button: HTMLButtonElement,
  canvas: plain('HTMLCanvasElement'),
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
  img: plain('HTMLImageElement'),
  input: HTMLInputElement,
  label: HTMLLabelElement,
  li: plain('HTMLLIElement'),
  link: HTMLLinkElement,
  ol: plain('HTMLOListElement'),
  output: HTMLOutputElement,
  p: plain('HTMLParagraphElement'),
  pre: plain('HTMLPreElement'),
  progress: HTMLProgressElement,
  script: HTMLScriptElement,
  select: plain('HTMLSelectElement'),
  span: plain('HTMLSpanElement'),
  style: plain('HTMLStyleElement'),
  table: plain('HTMLTableElement'),
  template: HTMLTemplateElement,
  textarea: HTMLTextAreaElement,
  ul: plain('HTMLUListElement'),
}));

module.exports = { CLASSES, radioGroupOf };
