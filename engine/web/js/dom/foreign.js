'use strict';
// Elements of other namespaces, as far as frameworks need them to start.
// DEVIATION: there is no SVG DOM. C knows no namespaces, so only an element's class has one.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { ELEMENT, innerOf } = require('./wrapper.js');
const { Element, HTMLElement, attributeOf } = require('./element.js');
const { HANDLED_EVENTS } = require('./handlers.js');
const { setAttribute } = require('./mutate.js');

const SVG = 'http://www.w3.org/2000/svg';

/** Its names keep their case, as in viewBox. */
class SVGElement extends Element {
  get namespaceURI() { return SVG; }
  get nodeName() { return innerOf(this).name; }
  getAttribute(name) { return attributeOf(this, `${name}`); }
  hasAttribute(name) { return attributeOf(this, `${name}`) !== null; }
  setAttribute(name, value) { setAttribute(innerOf(this), `${name}`, `${value}`); }
  removeAttribute(name) { setAttribute(innerOf(this), `${name}`, null); }
}
for (const name of ['dataset', 'style', 'tabIndex', 'focus', 'blur', ...HANDLED_EVENTS.map((type) => `on${type}`)]) {
  Object.defineProperty(SVGElement.prototype, name, Object.getOwnPropertyDescriptor(HTMLElement.prototype, name) ?? {});
}

class SVGSVGElement extends SVGElement {}
defineInterfaces(SVGElement, SVGSVGElement);

/** Whether the parser would put the children of this node into SVG's namespace. */
const holdsSvg = (node) => node instanceof SVGElement && innerOf(node).name.toLowerCase() !== 'foreignobject';

/** @type {(namespace: string | null, name: string) => any} */
function createForeign(namespace, name) {
  const element = core.domCreate(ELEMENT, name);
  if (namespace === SVG) return Object.setPrototypeOf(element, (name === 'svg' ? SVGSVGElement : SVGElement).prototype);
  Object.setPrototypeOf(element, Element.prototype);
  return Object.defineProperties(element, { namespaceURI: { value: namespace }, nodeName: { value: name } });
}

module.exports = { SVGElement, SVGSVGElement, holdsSvg, createForeign };
