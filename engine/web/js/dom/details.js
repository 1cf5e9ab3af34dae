'use strict';
// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-details-element

const { defineInterfaces, toText } = require('../../../host/js/idl.js');
const { eventClass } = require('../../../host/js/event.js');
const { Event, dispatchTrusted } = require('../events.js');
const { Handle } = require('../timers.js');
const { PARSED, ATTRIBUTE_CHANGED, innerOf, matchingIn } = require('./wrapper.js');
const { HTMLElement, attributeOf, reflect, BOOLEAN } = require('./element.js');

const ToggleEvent = eventClass('ToggleEvent', Event, { oldState: [toText, ''], newState: [toText, ''] });

/** @type {WeakMap<object, {oldState: string, task: number}>} */
const pending = new WeakMap();

/** Changes that come before the task has run make one event, which goes to the back of the queue. */
function queueToggle(details, isOpen) {
  const earlier = pending.get(details);
  if (earlier) core.cancel(Handle.TASK, earlier.task);
  const [from, newState] = isOpen ? ['closed', 'open'] : ['open', 'closed'];
  const oldState = earlier?.oldState ?? from;
  const task = core.postEvent(() => {
    pending.delete(details);
    dispatchTrusted(details, new ToggleEvent('toggle', { oldState, newState }));
  }, 'toggle');
  pending.set(details, { oldState, task });
}

/** The others that are open, of those that share its name. */
function rivalsOf(details) {
  const name = attributeOf(details, 'name');
  const open = name ? matchingIn(innerOf(details).root(), 'details[open]').map(({ node }) => node) : [];
  return open.filter((other) => other !== details && attributeOf(other, 'name') === name);
}

class HTMLDetailsElement extends HTMLElement {
  [PARSED]() { queueToggle(this, true); }

  [ATTRIBUTE_CHANGED](name, oldValue, value) {
    if (name !== 'open' || (oldValue === null) === (value === null)) return;
    queueToggle(this, value !== null);
    if (value !== null) for (const other of rivalsOf(this)) other.removeAttribute('open');
  }
}
reflect(HTMLDetailsElement, 'name');
reflect(HTMLDetailsElement, 'open', BOOLEAN);
defineInterfaces(HTMLDetailsElement);

module.exports = { HTMLDetailsElement, ToggleEvent };
