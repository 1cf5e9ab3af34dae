'use strict';
// Attributes such as onclick="…".

const { setEventHandler } = require('../events.js');
const { page } = require('./wrapper.js');
const { formOwnerOf } = require('./form_owner.js');
const { reactions } = require('./mutate.js');

/** The events that elements, the document and the window have an on-property for. */
const HANDLED_EVENTS = `click dblclick auxclick contextmenu mousedown mouseup mousemove mouseover
  mouseout mouseenter mouseleave pointerdown pointerup pointermove pointerover pointerout
  pointerenter pointerleave wheel scroll keydown keypress keyup beforeinput input change submit
  reset invalid toggle gotpointercapture lostpointercapture focus blur load error resize
  animationstart animationiteration animationend animationcancel
  transitionrun transitionstart transitionend transitioncancel scrollend selectionchange search`.split(/\s+/);

/** On <body>, these belong to the window. */
const WINDOW_EVENTS = `load resize scroll focus blur error message messageerror pageshow unhandledrejection
  rejectionhandled popstate hashchange`.split(/\s+/);

const HAS_FORM_OWNER = ['button', 'fieldset', 'input', 'object', 'output', 'select', 'textarea'];

/** It parses a body by itself, so it refuses one that closes the function around it. */
const checkBody = Function;

/** Where an attribute's code looks for a name before the globals, outermost first. */
function scopesOf(element) {
  const form = HAS_FORM_OWNER.includes(element.name) && formOwnerOf(element);
  if (!form) return [page.document, element.node];
  const controlNamed = (_, name) => (typeof name === 'string' ? form.elements.namedItem(name) : null);
  const controls = new Proxy({}, { has: (_, name) => controlNamed(_, name) !== null, get: controlNamed });
  return [page.document, controls, form, element.node];
}

/**
 * The text is compiled when it is first needed, so a mistake in it is reported then.
 * @param {number} line in the main file, or 0 if a script has made the attribute
 */
function compile(name, parameters, body, scopes, line) {
  // On the file's first line there is no room for the heading above the body.
  const rest = `(${parameters}) {${line === 1 ? '' : '\n'}${body}\n}`;
  const text = `function ${name}${rest}`;
  const path = line ? core.domMainPath() : require('../modules.js').addInlineScript(text, false)[0];
  // A property gives the function its name. One of its own would hide the element's `onclick` from the body.
  const outer = `${scopes.map((_, index) => `with (this[${index}]) `).join('')}return { ${name}: function ${rest} }`;
  try {
    // The tracer knows this name, and does not step through the outer function.
    const enterScopes = core.compileFunction('', outer, path, Math.max(line - 1, 1), 'host scopes');
    checkBody(parameters, body);
    return Object.defineProperty(enterScopes.call(scopes)[name], 'toString', { value: () => text, writable: true, configurable: true });
  } catch (error) {
    core.reportError(error);
    return null;
  }
}

/** A `body` of null says that the attribute is gone. */
function handlerAttributeChanged(element, name, body, line = 0) {
  const type = name.slice(2);
  const isForWindow = element.name === 'body' && WINDOW_EVENTS.includes(type);
  if (isForWindow || HANDLED_EVENTS.includes(type)) {
    const parameters = isForWindow && type === 'error' ? 'event, source, lineno, colno, error' : 'event';
    const later = body === null ? null : () => compile(name, parameters, body, isForWindow ? [] : scopesOf(element), line);
    setEventHandler(isForWindow ? globalThis : element.node, type, null, later);
  } else if (body) {
    core.warn(`The ${name} attribute is not supported: no ${type} event is fired.`);
  }
}
reactions.handlerAttributeChanged = handlerAttributeChanged;

/** For an element from the parser, when it gets its wrapper. */
function installHandlers(element) {
  for (let i = 0, name; (name = core.domAttributeName(element.handle, i)) !== null; i++) {
    if (name.startsWith('on')) {
      handlerAttributeChanged(element, name, core.domAttribute(element.handle, name), core.domLine(element.handle));
    }
  }
}

module.exports = { HANDLED_EVENTS, WINDOW_EVENTS, installHandlers };
