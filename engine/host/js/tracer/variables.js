// Records the variables that a call can see, whenever they change.
'use strict';

const { usersGlobals } = require('./bindings.js');
const { earlier, isObject, page, reflect } = require('./debugger.js');
const { encode, refresh } = require('./values.js');

/** A library may have thousands in one scope, and each is read at every step. */
const VARIABLES_OF_A_SCOPE = 200;

const NOT_SET = Symbol('not set');
/** The engine has dropped it, since no function captures it. */
const NOT_KEPT = Symbol('not kept');

/**
 * @typedef {import('./bindings.js').Binding} Binding
 * @typedef {import('./syntax.js').Routine} Routine
 * @typedef {import('./bindings.js').Scope} Scope
 */

let scopeCount = 0;
let variableCount = 0;

/** @type {{assigned: (name: string, value: unknown) => void}} */
const hooks = { assigned() {} };

/** @param {any} value as the Debugger gives it */
function plain(value) {
  if (typeof value !== 'object' || value === null || isObject(value)) return value;
  return value.uninitialized ? NOT_SET : NOT_KEPT;
}

class Variable {
  id = earlier.id + ++variableCount;
  /** @type {unknown} as it was recorded last */
  value = NOT_KEPT;
  /** @type {unknown} as it was read last */
  latest = NOT_KEPT;

  /**
   * @param {Binding} binding
   * @param {Variables} scope
   */
  constructor(binding, scope) {
    this.binding = binding;
    this.scope = scope;
  }

  /** @param {boolean} [isAfresh] its scope may have been entered again. One that is left is cleared too */
  peek(isAfresh) {
    const isSet = this.latest !== NOT_KEPT && this.latest !== NOT_SET;
    if ((isSet && this.binding.kind === 'const') || (this.scope.hasLostFrame && !this.binding.isCaptured)) return;
    const value = this.scope.read(this.binding);
    if (value !== NOT_KEPT && (value !== NOT_SET || !isSet || isAfresh)) this.latest = value;
  }

  /** @param {boolean} isChange as opposed to something that is only seen for the first time */
  record(isChange) {
    const { id, binding, latest } = this;
    const changed = isChange && latest !== NOT_SET && !(binding.isSetUnseen && this.value === NOT_SET && (latest === undefined || binding.kind === 'class'));
    const value = latest === NOT_SET ? '' : encode(latest);
    core.record({ type: 'variable', id, scope: this.scope.id, binding: binding.id, changed, name: binding.shownName, value });
    this.value = latest;
    refresh(latest);
    if (changed) hooks.assigned(binding.shownName, latest);
  }
}

/** One run of a scope. */
class Variables {
  id = earlier.id + ++scopeCount;
  /** @type {Variable[]} */
  list = [];
  /** The number of the look in which it was refreshed last. */
  look = -1;
  /** After untraced code the Debugger can read only its captured variables. */
  hasLostFrame = false;

  /**
   * @param {Binding[]} bindings
   * @param {(binding: Binding) => unknown} read
   * @param {boolean} isPrivate only code that names one of its variables can set that
   */
  constructor(bindings, read, isPrivate = false) {
    this.bindings = bindings;
    this.read = read;
    this.isPrivate = isPrivate;
  }

  /**
   * @param {boolean} isByTheStep whether a change is the doing of the running step
   * @param {boolean} isNewByTheStep and whether a variable that has not been seen before is
   * @param {number} look counts the looks at variables
   * @param {Set<Binding>} [named] by the code that has run since the look before, if that is known
   */
  refresh(isByTheStep, isNewByTheStep, look, named) {
    const { list, bindings } = this;
    // The Debugger searches a scope for each name, and a library's may have thousands.
    const suspects = this.isPrivate && this.look === look - 1 ? named : undefined;
    this.look = look;
    while (list.length < bindings.length && list.length < VARIABLES_OF_A_SCOPE) list.push(new Variable(bindings[list.length], this));
    for (let i = 0; i < list.length; i++) {
      const variable = list[i];
      if (!suspects || suspects.has(variable.binding) || variable.latest === NOT_KEPT || variable.latest === NOT_SET) variable.peek(!isByTheStep);
      if (Object.is(variable.latest, variable.value)) refresh(variable.value);
      else variable.record(variable.value === NOT_KEPT ? isNewByTheStep : isByTheStep);
    }
  }
}

/** @type {DebuggerEnvironment} that of the scripts' let, const and class */
let lexicalGlobals;

const globals = new Variables(usersGlobals, ({ name, kind }) => {
  if (kind && kind !== 'var') return plain((lexicalGlobals ??= page.asEnvironment()).getVariable(name));
  const property = page.getOwnPropertyDescriptor(name);
  // A name that is only assigned is the host's if it has a setter, and no variable until it exists.
  if (property && !('value' in property)) return NOT_KEPT;
  return property ? property.value : NOT_SET;
});

/** @type {WeakMap<DebuggerEnvironment, Variables>} */
const environments = new WeakMap();

/**
 * Those of a call's own scopes that hold any of the user's variables, innermost first.
 * @param {DebuggerFrame} frame
 * @param {Scope} scope in the text, where it is running
 */
function ownScopes(frame, scope) {
  /** @type {Variables[]} */
  const own = [];
  for (let environment = frame.environment; environment.parent?.parent; environment = environment.parent) {
    if (environment.type !== 'declarative') continue;
    const variables = environments.get(environment) ?? meet(environment, scope, own);
    variables.hasLostFrame = false;
    if (variables.bindings.length) own.push(variables);
    if (environment.calleeScript) break;
  }
  return frame.type === 'global' ? own.concat(globals) : own;
}

/**
 * @param {DebuggerEnvironment} environment
 * @param {Scope} scope
 * @param {Variables[]} inner the scopes inside it, whose names may hide its own
 */
function meet(environment, scope, inner) {
  /** @param {Binding} binding */
  const isHere = (binding) => binding.owner === scope.varScope && !inner.some((other) => other.bindings.includes(binding));
  const bindings = environment.names()
    .map((name) => scope.lookUp(name).find(isHere))
    .filter((binding) => binding !== undefined)
    .filter((binding) => !binding.isHidden)
    .sort((a, b) => a.id - b.id);
  const variables = new Variables(bindings, ({ name }) => plain(environment.getVariable(name)), hasNoImport(bindings));
  environments.set(environment, variables);
  return variables;
}

/** @type {(bindings: Binding[]) => boolean} */
const hasNoImport = (bindings) => bindings.every(({ kind }) => kind !== 'import');

/** @type {WeakMap<Routine, Binding[][]>} */
const capturedBindings = new WeakMap();
/** @type {Map<string, Binding[]>} so that functions which see the same ones share a list */
const bindingLists = new Map();
/** @type {WeakMap<object, Map<Binding[], Variables>>} by the engine's scope that holds the first of them */
const capturedVariables = new WeakMap();

/**
 * For each scope around a function, the variables that are kept and that no inner one hides.
 * @param {Routine} routine
 */
function bindingsAround(routine) {
  const lists = [];
  const { parent } = routine.scope;
  for (let scope = parent; scope; scope = scope.parent) {
    const list = [...scope.bindings.values()].filter((binding) => binding.isCaptured && !binding.isHidden).slice(0, VARIABLES_OF_A_SCOPE)
      .filter((binding) => parent?.lookUp(binding.name)[0] === binding);
    const key = list.map(({ id }) => id).join();
    if (!bindingLists.has(key)) bindingLists.set(key, list);
    if (key) lists.push(bindingLists.get(key) ?? list);
  }
  capturedBindings.set(routine, lists);
  return lists;
}

/** @type {(binding: Binding) => string} */
const enginesName = ({ name }) => (name === 'this' ? '.this' : name);

/**
 * The scopes that a call has captured, innermost first. They are not read through the Debugger: see
 * vm/scopes.cpp.
 * @param {DebuggerFrame} frame
 * @param {Routine} routine
 */
function capturedScopes(frame, routine) {
  const callee = frame.callee?.unsafeDereference();
  const scopes = [];
  for (const bindings of callee ? (capturedBindings.get(routine) ?? bindingsAround(routine)) : []) {
    const first = core.findScope(callee, enginesName(bindings[0]));
    if (!first) continue;
    const known = capturedVariables.get(first) ?? new Map();
    if (!known.has(bindings)) {
      const holders = new Map(bindings.map((binding) => [binding, core.findScope(callee, enginesName(binding))]));
      /** @param {Binding} binding */
      const read = (binding) => (holders.get(binding) ? reflect(core.readScope(holders.get(binding), enginesName(binding), NOT_SET)) : NOT_KEPT);
      capturedVariables.set(first, known.set(bindings, new Variables(bindings, read, hasNoImport(bindings))));
    }
    scopes.push(known.get(bindings));
  }
  return frame.type === 'global' ? scopes : scopes.concat(globals);
}

/**
 * A scope that holds `this` alone, if the function uses it.
 * @param {() => DebuggerFrame | null} frame null while the call is off the stack
 * @param {Routine} routine
 */
function selfOf(frame, { scope, uses }) {
  const self = scope.bindings.get('this');
  return self && !self.isHidden && uses.has(self) ? [new Variables([self], () => (frame() ? plain(frame()?.this) : NOT_KEPT))] : [];
}

module.exports = { Variable, Variables, capturedScopes, hooks, ownScopes, selfOf };
