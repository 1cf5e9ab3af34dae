'use strict';
// document.implementation, where jQuery gets a document in which to parse markup.
// DEVIATION: the `ownerDocument` of that document's nodes is the page's.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { DOCUMENT, ELEMENT, innerOf } = require('./wrapper.js');
const { Unconstructible } = require('./collections.js');

class DOMImplementation extends Unconstructible {
  hasFeature() { return true; }

  createHTMLDocument(title = undefined) {
    const document = core.domCreate(DOCUMENT, '');
    innerOf(document).isInert = true;
    const [html, head, body] = ['html', 'head', 'body'].map((name) => core.domCreate(ELEMENT, name));
    document.appendChild(html).append(head, body);
    if (title !== undefined) document.title = title;
    return document;
  }
}
defineInterfaces(DOMImplementation);

module.exports = { implementation: Object.create(DOMImplementation.prototype) };
