// What the engine's parser says of a script: its statements and calls, and what each name stands for.
'use strict';
/* global InternalError */

const { Binding, Scope, claimGlobal, globalBinding, globalBindings, namesIn } = require('./bindings.js');
const { earlier } = require('./debugger.js');
const { Source, shorten } = require('./source.js');
const { VISITORS } = require('./visitors.js');

const TEXT_SIZE = 40;

/**
 * A function, a statement or a call: the code that a RECORD_CODE tells of.
 * @typedef {object} Code
 * @property {string} role one of the kinds of that record
 * @property {number} start
 * @property {number} end
 * @property {SyntaxNode} node
 * @property {SyntaxNode} [quoted] what a sentence quotes of it
 * @property {number} [id] once it is recorded
 *
 * @typedef {Code & {scope: Scope, pauses: Code[], assigns: string[], branch?: SyntaxNode, handler?: Statement}} Statement
 * `branch` runs if this test holds, and `handler` is the head of the catch clause that it lies in.
 *
 * @typedef {Code & {method: string, anchor: number, anchorEnd: number}} CallCode
 * The Debugger stops for a call somewhere between its name and its first argument.
 *
 * @typedef {Code & {outer: Routine | null, inner: Routine[], statements: Statement[], calls: CallCode[],
 *   uses: Set<Binding>, scope: Scope}} Routine
 */

/** @type {(code: Code, position: number) => boolean} */
const holds = (code, position) => code.start <= position && position < code.end;

/**
 * The shortest that has `position` between two of its members.
 * @template {Code & Record<K, number>} T
 * @template {string} K
 * @param {T[]} list
 * @param {number} position
 * @param {K} from
 * @param {K} to
 */
function innermost(list, position, from, to) {
  let found;
  for (let i = 0; i < list.length; i++) {
    const code = list[i];
    if (code[from] <= position && position < code[to] && (!found || code.end - code.start < found.end - found.start)) found = code;
  }
  return found;
}

class Syntax {
  /**
   * @param {DebuggerScript} script any of those that were compiled from the text
   * @param {number} file
   */
  constructor(script, file) {
    this.isMapped = core.isMapped(script.url);
    /** @type {Source} */
    this.source = new (this.isMapped ? require('./mapped_source.js').MappedSource : Source)(script.source, file);
    /** @type {Binding[]} that it declares */
    this.globals = [];
    this.isWrapped = script.source.introductionType === 'wrapper';
    /** @type {{name: string, start: number, scope: Scope, routine: Routine, isAssigned: boolean}[]} */
    this.mentions = [];
    /** @type {Statement | undefined} */
    this.statement = undefined;
    /** @type {Statement | undefined} */
    this.handler = undefined;
    this.isModule = script.isModule;
    const program = Reflect.parse(this.source.text, { target: this.isModule ? 'module' : 'script' });
    this.scope = new Scope(null);
    this.top = this.routine = this.newRoutine(program, null);
    Object.assign(this.top, { start: 0, end: this.source.text.length });
    this.visit(program.body);
    this.recordMentions();
  }

  /** @type {(role: string, node: SyntaxNode) => Code} */
  code = (role, node) => ({ role, node, start: this.source.startOf(node), end: this.source.endOf(node) });

  /** @type {(node: SyntaxNode, outer: Routine | null) => Routine} */
  newRoutine(node, outer) {
    const parts = { outer, inner: [], statements: [], calls: [], uses: new Set(), scope: this.scope };
    return Object.assign(this.code('function', node), parts);
  }

  /** @param {any} node or a list of them */
  visit(node) {
    if (!node || typeof node !== 'object') return;
    const visitor = VISITORS[node.type];
    if (visitor) visitor(this, node);
    else this.visitParts(node);
  }

  /** @param {any} node */
  visitParts(node) {
    if (Array.isArray(node)) for (let i = 0; i < node.length; i++) this.visit(node[i]);
    else for (const key in node) if (key !== 'loc') this.visit(node[key]);
  }

  /** @param {() => void} visit */
  inScope(visit, holdsVars = false) {
    const outer = this.scope;
    this.scope = new Scope(outer, holdsVars);
    visit();
    this.scope = outer;
  }

  /**
   * @param {string} role
   * @param {SyntaxNode} node
   * @param {Partial<Statement>} details
   * @param {() => void} visit
   */
  inStatement(role, node, details, visit) {
    const outer = this.statement;
    const statement = Object.assign(this.code(role, node), { scope: this.scope, pauses: [], assigns: [], handler: this.handler }, details);
    if (this.source.text[statement.end - 1] === ';') statement.end--;
    this.routine.statements.push((this.statement = statement));
    visit();
    this.statement = outer;
    return statement;
  }

  /**
   * @param {string} role
   * @param {SyntaxNode | null} node
   * @param {Partial<Statement>} [details]
   */
  addExpression(role, node, details = {}) {
    const quoted = role === 'assign' ? (node?.left ?? node?.argument ?? node) : node;
    if (node) this.inStatement(role, node, { quoted, ...details }, () => this.visit(node));
  }

  /**
   * @param {SyntaxNode} node
   * @param {() => void} visit
   */
  inRoutine(node, visit) {
    const { routine, statement, handler } = this;
    this.inScope(() => {
      routine.inner.push((this.routine = this.newRoutine(node, routine)));
      this.statement = this.handler = undefined;
      visit();
    }, true);
    Object.assign(this, { routine, statement, handler });
  }

  /**
   * @param {SyntaxNode | null} pattern
   * @param {string} kind
   */
  declare(pattern, kind, isSetUnseen = false) {
    const scope = kind === 'var' ? this.scope.varScope : this.scope;
    const isGlobal = !scope.parent && !this.isModule;
    for (const name of namesIn(pattern)) {
      const binding = isGlobal ? globalBinding(name) : (scope.bindings.get(name) ?? new Binding(name));
      // The Debugger may give each round of a loop the same scope.
      binding.kind = kind === 'const' && scope !== scope.varScope ? 'let' : kind;
      binding.owner = scope.varScope;
      binding.isSetUnseen = isSetUnseen;
      binding.isHidden = this.isMapped && !binding.isUsers; // until the user is seen to name it
      if (isGlobal) this.globals.push(binding);
      else scope.bindings.set(name, binding);
    }
  }

  /** @param {SyntaxNode} target */
  noteAssignment(target) {
    this.statement?.assigns.push(...namesIn(target));
  }

  /** @param {SyntaxNode} node */
  mention(node, name = node.name, isAssigned = false) {
    const { scope, routine } = this;
    if (node.loc) this.mentions.push({ name, start: this.source.startOf(node), scope, routine, isAssigned });
  }

  // A name may be used above its declaration, so this comes last.
  recordMentions() {
    /** @type {Map<number, Map<Binding, string[]>>} by file */
    const files = new Map();
    const assigned = [];
    for (const { name, start, scope, routine, isAssigned } of this.mentions.splice(0)) {
      const declared = scope.lookUp(name)[0];
      const binding = declared ?? globalBinding(name);
      if (declared && declared.owner !== scope.varScope) declared.isCaptured = true;
      for (let /** @type {Routine | null} */ user = routine; user && !user.uses.has(binding); user = user.outer) user.uses.add(binding);
      const mention = this.source.mentionAt(start, name);
      if (!mention) continue;
      if (binding.isHidden) Object.assign(binding, { isHidden: false, shownName: mention.name });
      if (!declared && isAssigned) assigned.push(binding);
      const places = files.get(mention.file) ?? new Map();
      if (!places.has(binding)) files.set(mention.file, places.set(binding, []));
      // A bundle makes one variable of an export and its imports, whatever those are called.
      if (mention.name === binding.shownName) places.get(binding).push(`${mention.line}:${mention.column}`);
    }
    for (const binding of [...this.globals, ...assigned]) if (!binding.isHidden) claimGlobal(binding);
    for (const [file, places] of files) {
      for (const [{ id, shownName }, list] of places) core.record({ type: 'mentions', id, file, name: shownName, places: list.join(' ') });
    }
  }

  /** @param {number} position */
  routineAt(position) {
    let routine = this.top;
    for (let inner; (inner = routine.inner.find((one) => holds(one, position))); ) routine = inner;
    return routine;
  }

  /**
   * @param {number} position of an instruction
   * @param {Routine} routine that the instruction belongs to
   */
  codeAt(position, routine = this.top) {
    // One script initialises all the fields of a class.
    const { statements, calls } = routine.node.type === 'ClassField' ? this.routineAt(position) : routine;
    return { statement: innermost(statements, position, 'start', 'end'), call: innermost(calls, position, 'anchor', 'anchorEnd') };
  }

  /**
   * The number by which the trace knows it.
   * @param {Code} code
   * @param {Code} [statement] that it is a part of
   * @returns {number}
   */
  idOf(code, statement) {
    if (code.id) return code.id;
    const { start, end } = code.role === 'function' ? code : this.source.complete(code);
    const from = this.source.placeOf(start);
    const to = this.source.endPlaceOf(end);
    const hasExtent = from.column && to.column && from.file === to.file && (to.line - from.line || to.column - from.column) >= 0;
    const uses = /** @type {Routine} */ (code).uses;
    const isTest = ['if', 'while', 'switch'].includes(code.role);
    core.record({
      type: 'code',
      id: (code.id = earlier.id + ++Syntax.codeCount),
      kind: code.role,
      file: from.file || to.file,
      statement: statement && this.idOf(statement),
      ...(hasExtent && { from_line: from.line, from_column: from.column, to_line: to.line, to_column: to.column }),
      text: isTest ? shorten(this.source.slice(start, end), TEXT_SIZE) : code.quoted && this.source.textOf(code.quoted, TEXT_SIZE),
      uses: uses && Array.from(uses, (binding) => binding.id).join(' '),
    });
    return code.id;
  }

  static codeCount = 0;
}

/** @type {WeakMap<DebuggerSource, Syntax | null>} */
const parsed = new WeakMap();

/**
 * Null for a text that is nested too deeply to be walked.
 * @param {DebuggerScript} script
 * @param {number} file
 */
function syntaxOf(script, file) {
  if (!parsed.has(script.source)) {
    try {
      parsed.set(script.source, new Syntax(script, file));
    } catch (error) {
      if (!(error instanceof InternalError || error instanceof SyntaxError)) throw error;
      parsed.set(script.source, null);
    }
  }
  return parsed.get(script.source) ?? null;
}

/**
 * All the variables of functions that a routine's own code can set, or undefined if that is not known.
 * @param {Routine | undefined} routine
 */
function namedBy(routine) {
  // One script initialises all the fields of a class.
  return routine?.node.type === 'ClassField' || globalBindings.has('eval') ? undefined : routine?.uses;
}

module.exports = { Syntax, holds, namedBy, syntaxOf };
