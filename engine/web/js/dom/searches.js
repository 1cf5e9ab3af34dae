'use strict';
// The live lists of getElementsByTagName and its kin. Each looks no further than it is asked to, and
// keeps what it has found until a change inside its root could matter to it.

const { innerOf, page } = require('./wrapper.js');
const { liveList } = require('./collections.js');

const MOST_LISTS = 64;

/** What it has found has wrappers, so nothing can remove that without mutate.js telling of it. */
class Search {
  /** @param {Searches} owner @param {string} selector @param {string | null} attribute that it reads */
  constructor(owner, selector, attribute) {
    this.owner = owner;
    this.selector = selector;
    this.attribute = attribute;
    this.found = [];
    this.isComplete = selector === '';
  }

  length() {
    if (!this.isComplete) {
      this.found = core.domQueryAll(this.owner.root.handle, this.selector);
      this.isComplete = true;
      this.owner.begun.add(this);
    }
    return this.found.length;
  }

  at(index) {
    const { found, owner } = this;
    while (index >= found.length && !this.isComplete) {
      const next = core.domQuery(owner.root.handle, this.selector, found.length ? innerOf(found.at(-1)).handle : undefined);
      if (next) found.push(next);
      else this.isComplete = true;
      owner.begun.add(this);
    }
    return found[index];
  }
}

class Searches {
  constructor(root) {
    this.root = root;
    /** @type {Map<string, any>} By selector. */
    this.lists = new Map();
    /** @type {Set<Search>} */
    this.begun = new Set();
    page.hasSearches = true;
  }

  /** @param {string | null} attribute */
  forget(attribute) {
    if (this.begun.size === 0) return;
    for (const search of this.begun) {
      if (attribute !== null && attribute !== search.attribute) continue;
      search.found = [];
      search.isComplete = false;
      this.begun.delete(search);
    }
  }
}

/** @type {(node: any, Class: Function, selector: string, attribute: string | null) => any} */
function liveSelection(node, Class, selector, attribute) {
  const root = innerOf(node);
  const searches = /** @type {Searches} */ (root.searches ??= new Searches(root));
  const { lists } = searches;
  if (!lists.has(selector)) {
    if (lists.size === MOST_LISTS) lists.clear();
    lists.set(selector, liveList(Class, new Search(searches, selector, attribute)));
  }
  return lists.get(selector);
}

module.exports = { liveSelection };
