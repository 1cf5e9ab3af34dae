'use strict';
// Which class each element gets. Those that few pages use are read when they are first needed.

const { defineLazyGlobals } = require('../../../host/js/globals.js');
const { PARSED, matchingIn } = require('./wrapper.js');
const { reactions } = require('./mutate.js');
const { HTMLElement } = require('./element.js');
const { CLASSES } = require('./html_elements.js');

/** For each file, the globals that it exports, and the elements of each that is their class. */
const LAZY = {
  './canvas.js': { HTMLCanvasElement: 'canvas' },
  './custom_elements.js': { CustomElementRegistry: '', customElements: '' },
  './details.js': { HTMLDetailsElement: 'details', ToggleEvent: '' },
  './foreign.js': { SVGElement: '', SVGSVGElement: 'svg' },
  './form_data.js': { FormData: '' },
  './image.js': { HTMLImageElement: 'img', Image: '' },
  './links.js': { HTMLAnchorElement: 'a' },
  './select.js': {
    HTMLSelectElement: 'select', HTMLOptGroupElement: 'optgroup', HTMLOptionElement: 'option', HTMLOptionsCollection: '',
    Option: '',
  },
  './selection.js': { Selection: '', getSelection: '' },
  './tables.js': {
    HTMLTableElement: 'table', HTMLTableSectionElement: 'thead tbody tfoot', HTMLTableRowElement: 'tr',
    HTMLTableCellElement: 'td th', HTMLTableColElement: 'col colgroup', HTMLTableCaptionElement: 'caption',
  },
  './template.js': { HTMLTemplateElement: 'template' },
};

/** The elements that act though no script has met them. Each has a PARSED method. */
const EAGER = 'img[src], details[open], input[type=radio][checked]';

reactions.parsed = (root) => {
  for (const { node } of matchingIn(root, EAGER)) node[PARSED]?.();
};

/** @type {Map<string, () => Function>} */
const loaders = new Map();
for (const [file, classes] of Object.entries(LAZY)) {
  defineLazyGlobals(() => require(file), Object.keys(classes));
  for (const [className, names] of Object.entries(classes)) {
    for (const name of names.split(' ')) loaders.set(name, () => require(file)[className]);
  }
}

/** @typedef {{ name: string, Class?: Function }} Tag All its elements share the one string, which is quick to compare. */
/** @type {Map<string, Tag>} */
const tags = new Map();

/** @param {string} name */
function tagOf(name) {
  let tag = tags.get(name);
  if (!tag) tags.set(name, (tag = { name, Class: undefined }));
  return tag;
}

let hasMetSvg = false;

/** @type {(tag: Tag, parent: any) => Function} `parent` is a wrapper, or null. */
function classOfElement(tag, parent) {
  const { name } = tag;
  if (name === 'svg') hasMetSvg = true;
  else if (hasMetSvg && require('./foreign.js').holdsSvg(parent)) return require('./foreign.js').SVGElement;
  return (tag.Class ??= loaders.get(name)?.() ?? CLASSES.get(name) ?? HTMLElement);
}

module.exports = { tagOf, classOfElement };
