// The calls of the user's functions, on the stack and paused.
'use strict';

const { earlier, isObject } = require('./debugger.js');
const { nameOf } = require('./shapes.js');
const { shorten } = require('./source.js');
const { stopsOf } = require('./stops.js');
const { namedBy } = require('./syntax.js');
const { brief, lookAround } = require('./values.js');
const { capturedScopes, ownScopes, selfOf } = require('./variables.js');

const LABEL_SIZE = 44;
/** Another call's objects may change without the running one's being able to see them. */
const CALLERS_WATCHED = 32;
const PAUSED_WATCHED = 8;

/** @type {TracedCall[]} outermost first */
const stack = [];
/** @type {Set<TracedCall>} */
const paused = new Set();
let callCount = 0;
let lookCount = 0;

/**
 * A long one is cut after its head, its first statement or a word.
 * @param {import('./source.js').Source} source
 * @param {import('./syntax.js').Routine} routine
 */
function textOfFunction(source, { node, inner }) {
  const whole = source.textOf(node, LABEL_SIZE);
  if (!whole.endsWith('…')) return whole;
  const first = node.body?.body?.[0];
  // An async function is named at each of its awaits, and half of an inner function cannot be read.
  if (first && (node.async || inner.length)) return `${shorten(source.slice(source.startOf(node), source.startOf(node.body)), LABEL_SIZE)}{…}`;
  const start = first?.loc && shorten(source.slice(source.startOf(node), source.endOf(first)), LABEL_SIZE);
  if (start && !start.endsWith('…')) return `${start} ${node.body.body.length > 1 ? '…' : ''}}`;
  return whole.replace(/(?<=.{20}[ (])[^ (]*$/u, '…');
}

/**
 * A function's name, or its text if it has none.
 * @param {import('./stops.js').Stops} stops
 */
function labelOfScript({ script, name, syntax, routine, isScript }) {
  if (isScript) return core.fileName(script.url).replace(/.*\//, '');
  if (routine?.node.type === 'ClassField') return '(class fields)';
  if (name || !routine || !syntax) return shorten(name, LABEL_SIZE) || '(anonymous)';
  // The parser's function begins after its `async`, unless it is an arrow.
  return `${routine.node.async && routine.node.type === 'FunctionExpression' ? 'async ' : ''}${textOfFunction(syntax.source, routine)}`;
}

/**
 * "" for a built-in that has no name, unless a variable of the running call holds it.
 * @param {unknown} func
 */
function labelOfFunction(func) {
  if (!isObject(func) || !func.callable) return '';
  const stops = func.class === 'Function' && func.script && stopsOf(func.script);
  if (stops) return labelOfScript(stops);
  return stack.at(-1)?.findVariable((variable) => variable.value === func)?.binding.shownName ?? nameOf(func);
}

/**
 * Null if they cannot be read. Where a parameter has a default, the frame reads one that a closure keeps
 * from its variable, which is not yet set. Only `arguments` has it then, and an arrow has none.
 * @param {DebuggerFrame} frame
 * @param {number} count
 */
function argumentsOf(frame, count) {
  const given = Array.prototype.slice.call(frame.arguments, 0, count);
  if (given.every((value) => typeof value !== 'object' || value === null || isObject(value))) return given;
  const all = frame.environment?.getVariable('arguments');
  return isObject(all) && all.class === 'Arguments' ? given.map((_, index) => all.getOwnPropertyDescriptor(index)?.value) : null;
}

/**
 * "load(1)". Built-ins pass more arguments than a callback asks for, and those are left out.
 * @param {DebuggerFrame} frame
 * @param {import('./stops.js').Stops} stops
 * @param {boolean} hasArguments false once they may have been changed
 */
function labelOfCall(frame, stops, hasArguments) {
  const asked = stops.routine?.node.rest ? LABEL_SIZE : (stops.script.parameterNames?.length ?? 0);
  const given = (hasArguments ? argumentsOf(frame, asked) : null)?.map(brief).join(', ') ?? (asked ? '…' : '');
  return `${frame.constructing ? 'new ' : ''}${labelOfScript(stops)}(${given.length > LABEL_SIZE ? '…' : given})`;
}

class TracedCall {
  id = earlier.id + ++callCount;
  /** @type {import('./stops.js').Stop | undefined} the latest */
  stop;
  /** @type {import('./variables.js').Variables[]} as they were recorded last */
  scopes = [];
  /** @type {import('./promises.js').Listed | undefined} an async function's own */
  promise;
  /** @type {Map<SyntaxNode, import('./promises.js').Listed>} what the calls in its code gave last */
  results = new Map();

  /**
   * @param {DebuggerFrame} frame
   * @param {import('./stops.js').Stops} stops
   * @param {boolean} hasBegun in code that was not traced
   */
  constructor(frame, stops, hasBegun) {
    this.frame = frame;
    this.stops = stops;
    this.isNamed = Boolean(stops.name) && !stops.isScript;
    this.label = this.isNamed ? labelOfCall(frame, stops, !hasBegun) : labelOfScript(stops);
    const onStack = () => (stack.includes(this) ? this.frame : null);
    this.self = stops.routine && !stops.isScript ? selfOf(onStack, stops.routine) : [];
    this.captured = stops.routine ? capturedScopes(frame, stops.routine) : [];
    core.record({ type: 'call', id: this.id, code: stops.idOf(stops.routine), label: this.label });
  }

  /** @param {(variable: import('./variables.js').Variable) => boolean} test */
  findVariable(test) {
    for (const scope of this.scopes) {
      const found = scope.list.find(test);
      if (found) return found;
    }
    return undefined;
  }

  /** @param {string | undefined} name */
  variableNamed(name) {
    return this.findVariable(({ binding }) => binding.name === name);
  }

  /**
   * Undefined unless the node is a variable's name.
   * @param {SyntaxNode | undefined} node
   */
  valueNamed(node) {
    return node?.type === 'Identifier' ? this.variableNamed(node.name)?.value : undefined;
  }

  /**
   * Records the scopes that it is in now. Returns those that it has entered.
   * @param {import('./stops.js').Stop | undefined} stop
   */
  findScopes(stop) {
    const { routine } = this.stops;
    if (!routine) return [];
    const { captured } = this;
    const own = ownScopes(this.frame, stop?.statement?.scope ?? routine.scope);
    const all = own.concat(this.self, captured);
    const entered = all.filter((scope) => !this.scopes.includes(scope));
    if (entered.length === 0 && all.length === this.scopes.length) return [];
    this.scopes = all;
    const ids = (/** @type {{id: number}[]} */ scopes) => scopes.map((scope) => scope.id).join(' ');
    core.record({ type: 'scopes', id: this.id, own: ids(own.concat(this.self)), captured: ids(captured) });
    return entered;
  }

  forgetScopes() {
    if (this.scopes.splice(0).length) core.record({ type: 'scopes', id: this.id });
  }
}

/** The running one first. */
function watchedCalls() {
  const calls = stack.slice(-CALLERS_WATCHED).reverse();
  const most = calls.length + PAUSED_WATCHED;
  for (const call of paused) if (calls.push(call) === most) break;
  return calls;
}

/**
 * Records what has changed in the variables.
 * @param {boolean} isByTheStep
 * @param {import('./variables.js').Variables[]} given scopes whose variables the step has set
 * @param {TracedCall} [runner] if no other call's code has run since the last look
 */
function lookAtVariables(isByTheStep, given, runner) {
  const named = namedBy(runner?.stops.routine);
  const look = ++lookCount;
  /** @param {import('./variables.js').Variables} scope */
  const refresh = (scope) => scope.look === look || scope.refresh(isByTheStep, given.includes(scope), look, named);
  lookAround(isByTheStep, () => watchedCalls().forEach((call) => call.scopes.forEach(refresh)));
}

/**
 * For when no code has run since the last look.
 * @param {import('./variables.js').Variables[]} entered
 */
function lookAtNewScopes(entered) {
  const unseen = entered.filter((scope) => scope.look !== lookCount);
  if (unseen.length) lookAround(false, () => unseen.forEach((scope) => scope.refresh(false, false, lookCount)));
}

/**
 * After code that was not traced. The Debugger has lost its frames, so only an async function will be
 * known again when it resumes, by its promise.
 */
function forgetCalls() {
  stack.length = 0;
  let count = 0;
  for (const call of paused) {
    if (call.promise?.state !== 'pending') {
      paused.delete(call);
      core.record({ type: 'call', id: call.id, lost: true, label: call.label });
    } else if (count++ >= PAUSED_WATCHED) {
      call.forgetScopes();
    } else {
      for (const scope of call.scopes) scope.hasLostFrame = !call.captured.includes(scope) && scope.isPrivate;
    }
  }
  lookAtVariables(false, []);
}

module.exports = { LABEL_SIZE, TracedCall, forgetCalls, labelOfFunction, lookAtNewScopes, lookAtVariables, paused, stack };
