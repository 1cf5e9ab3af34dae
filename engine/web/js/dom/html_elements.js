'use strict';
// The classes of particular elements.

const { SWALLOWS, getEventHandler, setEventHandler } = require('../events.js');
const { innerOf, isNode, domError, page } = require('./wrapper.js');
const { formOwnerOf } = require('./form_owner.js');
const { handleOf, toText } = require('./node.js');
const {
  NodeList, HTMLCollection, defineNamedMembers, liveQuery, namedIn, staticNodeList,
} = require('./collections.js');
const {
  HTMLElement, attributeOf, reflect, BOOLEAN, countOr, oneOf,
} = require('./element.js');
const { WINDOW_EVENTS } = require('./handlers.js');
const mutate = require('./mutate.js');
const { forcedAsync, markUnstarted, textOf } = require('./scripts.js');

class HTMLBodyElement extends HTMLElement {}
for (const type of WINDOW_EVENTS) {
  Object.defineProperty(HTMLBodyElement.prototype, `on${type}`, {
    get: () => getEventHandler(globalThis, type),
    set: (handler) => { setEventHandler(globalThis, type, handler); },
    configurable: true,
  });
}

class HTMLAnchorElement extends HTMLElement {}
reflect(HTMLAnchorElement, 'href target rel');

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

/** DEVIATION: C keeps a template's markup, not its nodes, so it misses changes to `content`. */
function parseContent(template) {
  const content = mutate.parseHtml(template, core.domSerialize(template.handle, false));
  // The scripts of the page's own templates run when they enter the document, as their clones do.
  if (core.domLine(template.handle)) core.domQueryAll(content.handle, 'script').map(innerOf).forEach(markUnstarted);
  return content.node;
}

class HTMLTemplateElement extends HTMLElement {
  get content() { return innerOf(this).part(parseContent); }
  get innerHTML() { return core.domSerialize(handleOf(this.content), false); }
  set innerHTML(html) {
    mutate.replaceAll(innerOf(this.content), mutate.parseHtml(innerOf(this), toText(html)));
    core.domSetValue(handleOf(this), this.innerHTML);
  }
}

class HTMLButtonElement extends HTMLElement {
  get form() { return formOwnerOf(innerOf(this)); }
}
reflect(HTMLButtonElement, 'type', oneOf('submit', 'button', 'reset'));
reflect(HTMLButtonElement, 'name value');
reflect(HTMLButtonElement, 'disabled', BOOLEAN);

/** What <input> and <textarea> share. */
const TextControl = {
  get form() { return formOwnerOf(innerOf(this)); },
  get selectionStart() { return core.domBeforeCaret(handleOf(this)).length; },
  get selectionEnd() { return core.domBeforeCaret(handleOf(this)).length; },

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
  const radios = core.domQueryAll(handleOf(input.getRootNode()), 'input[type=radio]');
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
  reflect(Class, 'name placeholder');
  reflect(Class, 'disabled readOnly required', BOOLEAN);
  reflect(Class, 'maxLength', countOr(-1));
}
reflect(HTMLInputElement, 'min max step');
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
    return core.domQuery(handleOf(this), 'input, button, textarea, progress, output');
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
  return core.domQueryAll(mayOwnOthers ? root : handle, 'input, button, textarea, output, fieldset')
    .filter((control) => formOwnerOf(innerOf(control)) === node);
});

class HTMLFormElement extends HTMLElement {
  get elements() { return innerOf(this).part(controlsOf); }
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
reflect(HTMLFormElement, 'method', oneOf('get', 'post', 'dialog'));
defineNamedMembers(HTMLFormElement, (form, name) => form.elements.namedItem(name));

/** A class that adds nothing but its name. */
const plain = (name) => ({ [name]: class extends HTMLElement {} })[name];
const HTMLHeadingElement = plain('HTMLHeadingElement');
const HTMLMediaElement = plain('HTMLMediaElement');

/** By the element's name. Others are an HTMLElement. */
const CLASSES = new Map(Object.entries({
  a: HTMLAnchorElement,
  audio: HTMLMediaElement,
  body: HTMLBodyElement,
  br: plain('HTMLBRElement'),
  button: HTMLButtonElement,
  canvas: plain('HTMLCanvasElement'),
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
  video: HTMLMediaElement,
}));

module.exports = { CLASSES, radioGroupOf };
