'use strict';
// Attributes such as onclick="…".

const { setEventHandler } = require('../../../host/js/events.js');
const { reactions } = require('./mutate.js');

/** The events that elements, the document and the window have an on-property for. */
const HANDLED_EVENTS = `click dblclick auxclick contextmenu mousedown mouseup mousemove mouseover
  mouseout mouseenter mouseleave pointerdown pointerup pointermove pointerover pointerout
  pointerenter pointerleave wheel scroll keydown keypress keyup beforeinput input change submit
  reset focus blur load resize`.split(/\s+/);

/** On <body>, these belong to the window. */
const WINDOW_EVENTS = ['load', 'resize', 'scroll', 'focus', 'blur', 'error', 'message', 'pageshow'];

/** The text is compiled when the event first fires, so a mistake in it is reported then. */
function compileLater(element, name, body) {
  let compiled;
  /** @this {any} */
  const handler = function (event) {
    compiled ??= core.compileFunction('event', `with (document) with (this) { ${body}\n}`,
      core.domMainPath(), core.domLine(element.handle) || 1, name);
    return compiled.call(this, event);
  };
  return Object.defineProperty(handler, 'name', { value: name });
}

function handlerAttributeChanged(element, name, body) {
  const type = name.slice(2);
  const target = element.name === 'body' && WINDOW_EVENTS.includes(type) ? globalThis : element.node;
  if (name in target) setEventHandler(target, type, body && compileLater(element, name, body));
  else if (body) core.warn(`The ${name} attribute is not supported: no ${type} event is fired.`);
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
