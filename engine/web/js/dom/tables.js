'use strict';
// https://html.spec.whatwg.org/multipage/tables.html

const { defineInterfaces } = require('../../../host/js/idl.js');
const { ELEMENT, innerOf, isNode, domError } = require('./wrapper.js');
const { ChildSource, HTMLCollection, liveList, untilChanged } = require('./collections.js');
const { HTMLElement, reflect, countOr } = require('./element.js');

const create = (name) => core.domCreate(ELEMENT, name);
const nameOf = (node) => (node ? innerOf(node).name : '');
const isSection = (node) => ['thead', 'tbody', 'tfoot'].includes(nameOf(node));

function childrenNamed(parent, ...names) {
  const children = [];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (names.includes(nameOf(child))) children.push(child);
  }
  return children;
}

/** The children of `parent` that have one of `names`. Nearly always that is all of them, and C counts those. */
class NamedChildren {
  constructor(parent, names) {
    this.parent = parent;
    this.names = names;
    this.all = new ChildSource(parent, true);
    this.version = -1;
    /** @type {any[] | null} */
    this.some = null;
  }

  current() {
    const { parent, names } = this;
    if (this.version !== parent.version) {
      this.some = core.domChildrenAreAll(parent.handle, names) ? null : childrenNamed(parent.node, ...names.split(' '));
      this.version = parent.version;
    }
    return this.some;
  }

  length() { return this.current()?.length ?? this.all.length(); }
  at(index) { return (this.current() ?? this.all).at(index); }
}

/** Its sections and its own rows. The head comes first and the foot last, wherever they stand. */
const partsOf = (table) => [['thead'], ['tbody', 'tr'], ['tfoot']].flatMap((names) => childrenNamed(table, ...names));

const rowsIn = (section) => new NamedChildren(section, 'tr');
const runOf = (part) => (isSection(part) ? innerOf(part).part(rowsIn) : { length: () => 1, at: () => part });

function tableRows({ node }) {
  const runs = untilChanged(() => partsOf(node).map(runOf));
  return liveList(HTMLCollection, {
    length: () => runs().reduce((sum, run) => sum + run.length(), 0),
    at(index) {
      for (const run of runs()) {
        if (index < run.length()) return run.at(index);
        index -= run.length();
      }
      return undefined;
    },
  });
}

const tableBodies = (table) => liveList(HTMLCollection, new NamedChildren(table, 'tbody'));
const sectionRows = (section) => liveList(HTMLCollection, section.part(rowsIn));
const rowCells = (row) => liveList(HTMLCollection, new NamedChildren(row, 'td th'));

function indexError(owner, method, index) {
  return domError(`Failed to execute '${method}' on '${owner[Symbol.toStringTag]}': The index provided ` +
    `(${index}) is out of range.`, 'IndexSizeError');
}

/** The item that a new one goes before, or null for the end. */
function placeIn(owner, list, index, method) {
  index |= 0;
  const next = index < 0 ? null : list.item(index);
  if (!next && index !== -1 && index !== list.length) throw indexError(owner, method, index);
  return next;
}

function deleteFrom(owner, list, index, method) {
  index |= 0;
  if (index < -1 || index >= list.length) throw indexError(owner, method, index);
  list.item(index === -1 ? list.length - 1 : index)?.remove();
}

/** Without counting them, so that appending costs the same however many there are. */
function lastRowOf(table) {
  for (const part of partsOf(table).reverse()) {
    let row = isSection(part) ? part.lastElementChild : part;
    while (row && nameOf(row) !== 'tr') row = row.previousElementSibling;
    if (row) return row;
  }
  return null;
}

class HTMLTableElement extends HTMLElement {
  get rows() { return innerOf(this).part(tableRows); }
  get tBodies() { return innerOf(this).part(tableBodies); }
  deleteRow(index) { deleteFrom(this, this.rows, index, 'deleteRow'); }
  createTBody() { return this.insertBefore(create('tbody'), childrenNamed(this, 'tbody').at(-1)?.nextSibling); }

  insertRow(index = -1) {
    const next = placeIn(this, this.rows, index, 'insertRow');
    const parent = (next ?? lastRowOf(this))?.parentNode ?? childrenNamed(this, 'tbody').at(-1) ?? this.createTBody();
    return parent.insertBefore(create('tr'), next);
  }
}

/** A part that a table has one of. `placeOf` finds the child that it goes before. */
function defineTablePart(property, placeOf) {
  const name = property.toLowerCase();
  const suffix = property[0].toUpperCase() + property.slice(1);
  const find = (table) => childrenNamed(table, name)[0] ?? null;
  Object.defineProperty(HTMLTableElement.prototype, property, {
    get() { return find(this); },
    set(part) {
      if (part != null && !(isNode(part) && nameOf(part) === name)) {
        throw domError(`Failed to set the '${property}' property on 'HTMLTableElement': Not a ${name} element.`,
          'HierarchyRequestError');
      }
      find(this)?.remove();
      if (part) this.insertBefore(part, placeOf(this));
    },
    configurable: true,
  });
  Object.assign(HTMLTableElement.prototype, /** @type {ThisType<any>} */ ({
    [`create${suffix}`]() { return find(this) ?? this.insertBefore(create(name), placeOf(this)); },
    [`delete${suffix}`]() { find(this)?.remove(); },
  }));
}
defineTablePart('caption', (table) => table.firstChild);
defineTablePart('tHead', (table) => [...table.children].find((child) => !child.matches('caption, colgroup')));
defineTablePart('tFoot', () => null);
reflect(HTMLTableElement, 'align border width cellPadding cellSpacing');

class HTMLTableSectionElement extends HTMLElement {
  get rows() { return innerOf(this).part(sectionRows); }
  insertRow(index = -1) { return this.insertBefore(create('tr'), placeIn(this, this.rows, index, 'insertRow')); }
  deleteRow(index) { deleteFrom(this, this.rows, index, 'deleteRow'); }
}

const indexIn = (list, item) => Array.prototype.indexOf.call(list ?? [], item);

class HTMLTableRowElement extends HTMLElement {
  get cells() { return innerOf(this).part(rowCells); }
  get sectionRowIndex() { return indexIn(this.parentNode?.matches?.('table, thead, tbody, tfoot') ? this.parentNode.rows : null, this); }

  get rowIndex() {
    const table = isSection(this.parentNode) ? this.parentNode.parentNode : this.parentNode;
    return nameOf(table) === 'table' ? indexIn(table.rows, this) : -1;
  }

  insertCell(index = -1) { return this.insertBefore(create('td'), placeIn(this, this.cells, index, 'insertCell')); }
  deleteCell(index) { deleteFrom(this, this.cells, index, 'deleteCell'); }
}

class HTMLTableCellElement extends HTMLElement {
  get cellIndex() { return nameOf(this.parentNode) === 'tr' ? indexIn(this.parentNode.cells, this) : -1; }
}
reflect(HTMLTableCellElement, 'colSpan', countOr(1, 1, 1000));
reflect(HTMLTableCellElement, 'rowSpan', countOr(1, 0, 65534));
reflect(HTMLTableCellElement, 'headers abbr scope align vAlign width height bgColor');

class HTMLTableColElement extends HTMLElement {}
reflect(HTMLTableColElement, 'span', countOr(1, 1, 1000));

class HTMLTableCaptionElement extends HTMLElement {}

module.exports = {
  HTMLTableElement, HTMLTableSectionElement, HTMLTableRowElement, HTMLTableCellElement, HTMLTableColElement,
  HTMLTableCaptionElement,
};
defineInterfaces(...Object.values(module.exports));
