// The variables that the text declares, and their scopes.
'use strict';

const { earlier } = require('./debugger.js');

/** A variable as the text declares it. Each run of its scope makes a new variable of it. */
class Binding {
  static count = 0;
  id = earlier.id + ++Binding.count;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /** What the user calls it, if a translator has renamed it. */
    this.shownName = name;
    /** It is a translator's own, or belongs to a package in a bundle. */
    this.isHidden = false;
    /** A global that a script declares or assigns, and so none of the host's. */
    this.isUsers = false;
    /** "import", "class", or whichever of "var", "let" and "const" it behaves like; "" for a global that is only assigned. */
    this.kind = '';
    /** @type {Scope | undefined} that of the function which declares it */
    this.owner = undefined;
    /** Another function names it, so the engine keeps it for that. */
    this.isCaptured = false;
    /** The Debugger has no stop where it is initialised, as for a class or `let n;`. */
    this.isSetUnseen = false;
  }
}

/** @type {Map<string, Binding>} */
const globalBindings = new Map();
/** @type {Binding[]} */
const usersGlobals = [];

/** @param {string} name */
function globalBinding(name) {
  const binding = globalBindings.get(name) ?? new Binding(name);
  globalBindings.set(name, binding);
  return binding;
}

/** @param {Binding} binding */
function claimGlobal(binding) {
  if (!binding.isUsers) usersGlobals.push(binding);
  binding.isUsers = true;
}

class Scope {
  /** @type {Map<string, Binding>} */
  bindings = new Map();

  /**
   * @param {Scope | null} parent
   * @param {boolean} holdsVars
   */
  constructor(parent, holdsVars = false) {
    this.parent = parent;
    /** @type {Scope} */
    this.varScope = holdsVars || !parent ? this : parent.varScope;
  }

  /**
   * The bindings of a name, innermost first. Globals are in no scope.
   * @param {string} name
   */
  lookUp(name) {
    const found = [];
    for (let /** @type {Scope | null} */ scope = this; scope; scope = scope.parent) {
      const binding = scope.bindings.get(name);
      if (binding) found.push(binding);
    }
    return found;
  }
}

/**
 * The variables that a declaration or an assignment sets.
 * @param {SyntaxNode | null | undefined} pattern
 * @returns {string[]}
 */
function namesIn(pattern) {
  if (!pattern || pattern.type === 'Identifier') return pattern ? [pattern.name] : [];
  return (pattern.elements ?? pattern.properties ?? [pattern.value ?? pattern.left ?? pattern.expression]).flatMap(namesIn);
}

module.exports = { Binding, Scope, claimGlobal, globalBinding, globalBindings, namesIn, usersGlobals };
