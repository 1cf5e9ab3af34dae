'use strict';
// C keeps a template's content as markup. Its nodes are made when a script first asks for them.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { innerOf, matchingIn } = require('./wrapper.js');
const { toText } = require('./node.js');
const { HTMLElement } = require('./element.js');
const mutate = require('./mutate.js');
const { markUnstarted } = require('./scripts.js');

/** Brings the markup up to date with what scripts have done to the nodes. */
function saveTemplates(root) {
  if (!root.kept && root.name !== 'template') return;
  for (const template of matchingIn(root, 'template')) {
    const content = template.partIfMade(parseContent)?.value;
    if (content) core.domSetValue(template.handle, mutate.serialize(content, false));
  }
}

function parseContent(template) {
  mutate.reactions.saveTemplates = saveTemplates;
  const content = mutate.parseHtml(template, core.domSerialize(template.handle, false));
  content.isInert = true;
  // The scripts of the page's own templates run when they enter the document, as their clones do.
  if (core.domLine(template.handle)) matchingIn(content, 'script').forEach(markUnstarted);
  return content;
}

const contentOf = (template) => innerOf(template).part(parseContent);

class HTMLTemplateElement extends HTMLElement {
  get content() { return contentOf(this).node; }
  get innerHTML() { return mutate.serialize(contentOf(this), false); }
  set innerHTML(html) { mutate.replaceAll(contentOf(this), mutate.parseHtml(innerOf(this), toText(html))); }
}
defineInterfaces(HTMLTemplateElement);

module.exports = { HTMLTemplateElement };
