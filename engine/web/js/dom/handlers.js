'use strict';
// Attributes such as onclick="…".

const { setEventHandler } = require('../events.js');
const { reactions } = require('./mutate.js');

/** The events that elements, the document and the window have an on-property for. */
const HANDLED_EVENTS = `click dblclick auxclick contextmenu mousedown mouseup mousemove mouseover
  mouseout mouseenter mouseleave pointerdown pointerup pointermove pointerover pointerout
  pointerenter pointerleave wheel scroll keydown keypress keyup beforeinput input change submit
  reset focus blur load error resize`.split(/\s+/);

/** On <body>, these belong to the window. */
const WINDOW_EVENTS = `load resize scroll focus blur error message messageerror pageshow unhandledrejection
  rejectionhandled`.split(/\s+/);

/** The text is compiled when it is first needed, so a mistake in it is reported then. */
function compile(element, name, body, isForWindow) {
  const parameters = isForWindow && name === 'onerror' ? 'event, source, lineno, colno, error' : 'event';
  const form = 'form' in element.node ? 'with (this.form ?? this) ' : '';
  const text = isForWindow ? body : `with (document) ${form}with (this) { ${body}\n}`;
  try {
    return core.compileFunction(parameters, text, core.domMainPath(), core.domLine(element.handle) || 1, name);
  } catch (error) {
    core.reportError(error);
    return null;
  }
}

/** A `body` of null says that the attribute is gone. */
function handlerAttributeChanged(element, name, body) {
  const type = name.slice(2);
  const isForWindow = element.name === 'body' && WINDOW_EVENTS.includes(type);
  if (isForWindow || HANDLED_EVENTS.includes(type)) {
    const later = body === null ? null : () => compile(element, name, body, isForWindow);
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
      handlerAttributeChanged(element, name, core.domAttribute(element.handle, name));
    }
  }
}

module.exports = { HANDLED_EVENTS, WINDOW_EVENTS, installHandlers };
