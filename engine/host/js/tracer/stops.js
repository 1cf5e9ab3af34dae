// The places at which a script of the user's is stopped, and the code at each.
'use strict';

const { globalBindings } = require('./bindings.js');
const { syntaxOf } = require('./syntax.js');

/** In bytes. */
const LONGEST_INSTRUCTION = 16;

/**
 * @typedef {object} Stop
 * @property {number} file 0 in code that is stepped over
 * @property {number} line
 * @property {number} position
 * @property {import('./syntax.js').Statement} [statement]
 * @property {import('./syntax.js').CallCode} [call]
 * @property {import('./syntax.js').Code} [pause]
 */

/**
 * A stop there is the return at a closing brace or at the end of the file, which runs no code of the
 * user's. The Debugger tells no script's length, but refuses an offset at which no instruction starts.
 * @param {DebuggerScript} script
 * @param {number} offset
 */
function isLastInstruction(script, offset) {
  for (let next = offset + 1; next <= offset + LONGEST_INSTRUCTION; next++) {
    try {
      return !script.getOffsetMetadata(next);
    } catch {
      continue;
    }
  }
  return true;
}

/**
 * Such a statement is a translator's, though it is mapped to what it stands for.
 * @param {Stop} stop
 */
function onlyCallsHelper({ statement, call }) {
  if (statement?.role !== 'evaluate' && statement?.role !== 'assign') return false;
  /** @param {string | undefined} name */
  const isHidden = (name) => Boolean(name && (statement.scope.lookUp(name)[0] ?? globalBindings.get(name))?.isHidden);
  const { node } = statement;
  const { callee } = (node.declarations?.[0] ?? node).init ?? node;
  return isHidden(callee?.name) && statement.assigns.every(isHidden) && (!call || isHidden(call.node.callee?.name));
}

class Stops {
  /**
   * @param {DebuggerScript} script
   * @param {number} file that holds its code
   * @param {{file: number, line: number}} home where it begins. The line is 0 unless a source map tells it
   */
  constructor(script, file, home) {
    this.script = script;
    this.syntax = syntaxOf(script, file);
    const name = core.knownName(script.displayName ?? '');
    this.name = home.line && script.isFunction ? core.originalName(script.url, script.sourceStart, name) : name;
    this.isScript = !script.isFunction || this.name === '(script)';
    const start = this.syntax?.source.positionOf(script.startLine, script.startColumn) ?? 0;
    this.routine = script.isFunction ? this.syntax?.routineAt(start) : this.syntax?.top;
    // Only statements and calls are places to stop at; the rest is the compiler's glue.
    const places = script.getPossibleBreakpoints();
    if (places.length && isLastInstruction(script, places[places.length - 1].offset)) places.pop();
    // The heading of an onclick attribute's function is the host's, and stands on the line above.
    const hasOwnHeading = this.isScript || !places.length || this.syntax?.source.placeOf(start).column !== 0;
    this.home = { file: home.file, line: home.line || (hasOwnHeading ? script.startLine : places[0].lineNumber) };
    this.isMapped = home.line > 0;
    this.places = new Map(places.map((place) => [place.offset, place]));
    /** @type {Map<number, Stop>} */
    this.known = new Map();
    /** @type {Map<SyntaxNode, boolean>} */
    this.branchesWithStops = new Map();
  }

  /** @param {DebuggerPlace} place */
  positionOf({ lineNumber, columnNumber }) {
    return this.syntax?.source.positionOf(lineNumber, columnNumber) ?? 0;
  }

  /**
   * The code at any instruction.
   * @param {number} offset
   * @returns {Stop}
   */
  codeAt(offset) {
    let stop = this.known.get(offset);
    if (!stop) {
      const place = this.places.get(offset) ?? this.script.getOffsetMetadata(offset);
      const position = this.positionOf(place);
      stop = { ...(this.isMapped ? this.siteOf(position) : { file: this.home.file, line: place.lineNumber }), position, ...this.syntax?.codeAt(position, this.routine) };
      this.known.set(offset, stop);
    }
    return stop;
  }

  /** @param {number} offset */
  stopAt(offset) {
    const place = this.places.get(offset);
    const stop = place && this.codeAt(offset);
    // The statements that a minifier has joined are no steps to the Debugger.
    const isJoined = this.isMapped && stop?.statement?.start === stop?.position;
    return stop?.file && !(this.isMapped && onlyCallsHelper(stop)) && (!this.syntax || place?.isStepStart || stop.call || isJoined) ? stop : undefined;
  }

  /**
   * A statement that is a call stops twice: before its arguments, and when they are ready.
   * @param {number} offset of a call's stop
   */
  hasArgumentsAt(offset) {
    const { call } = this.codeAt(offset);
    return ![...this.places.keys()].some((later) => later > offset && this.codeAt(later).call === call);
  }

  /**
   * The place that a loop jumps back to is a stop where it takes its next item, and where the loop has
   * no other, as in `for (;;);`.
   * @param {number} offset
   * @param {boolean} hasStopped since the last jump
   */
  lapAt(offset, hasStopped) {
    const { statement, file, line, position } = this.codeAt(offset);
    if (!file) return undefined;
    if (statement?.role === 'next-item') return this.headOf(statement);
    return hasStopped ? undefined : { file, line, position };
  }

  /**
   * @param {import('./syntax.js').Statement} statement
   * @returns {Stop}
   */
  headOf(statement) {
    return { ...this.siteOf(statement.start), position: statement.start, statement };
  }

  /** @param {number} position */
  siteOf(position) {
    const { file, line } = this.syntax?.source.placeOf(position) ?? this.home;
    return { file, line };
  }

  /**
   * @param {SyntaxNode} node
   * @param {number} position
   */
  isInside(node, position) {
    const source = this.syntax?.source;
    return Boolean(source && source.startOf(node) <= position && position < source.endOf(node));
  }

  /**
   * Whether the branch of a test was taken, if `next` is the stop that follows the test, or the
   * function ends. Undefined for a branch with no code to stop at.
   * @param {SyntaxNode} branch
   * @param {Stop} [next]
   */
  wasTaken(branch, next) {
    if (next && this.isInside(branch, next.position)) return true;
    if (!this.branchesWithStops.has(branch)) {
      const places = [...this.places.values()];
      this.branchesWithStops.set(branch, places.some((place) => place.isStepStart && this.isInside(branch, this.positionOf(place))));
    }
    return this.branchesWithStops.get(branch) ? false : undefined;
  }

  /**
   * The number of its RECORD_CODE, or 0.
   * @param {import('./syntax.js').Code | undefined} code
   * @param {import('./syntax.js').Code} [statement] that it is a part of
   */
  idOf(code, statement) {
    return (code && this.syntax?.idOf(code, code === statement ? undefined : statement)) ?? 0;
  }
}

/** @type {WeakMap<DebuggerScript, Stops | 'package' | 'helper' | 'host'>} */
const scripts = new WeakMap();

/** @param {DebuggerScript} script */
function examine(script) {
  // The code around a function that the host has compiled, such as the scopes of an onclick attribute.
  const { introductionType } = script.source;
  const isWrapper = introductionType === 'wrapper' && (!script.isFunction || script.displayName === 'host scopes');
  // Evaluated text has the name of the file that evaluates it, but none of its lines.
  const isEvaluated = introductionType === 'eval' || introductionType?.endsWith('Function');
  const compiled = isWrapper || isEvaluated ? 0 : core.tracedFile(script.url ?? '');
  if (!compiled) return 'host';
  const [file, line, isUsers] = core.homeOf(script.url, script.isFunction ? script.sourceStart : null);
  if (isUsers) return new Stops(script, compiled, { file, line });
  return file ? 'package' : 'helper';
}

/**
 * The stops of the user's own code, or else whose it is. A helper is what a translator has added.
 * @param {DebuggerScript} script
 */
function ownerOf(script) {
  let owner = scripts.get(script);
  if (!owner) scripts.set(script, (owner = examine(script)));
  return owner;
}

/**
 * Null for code that is not the user's.
 * @param {DebuggerScript} script
 */
function stopsOf(script) {
  const owner = ownerOf(script);
  return owner instanceof Stops ? owner : null;
}

module.exports = { Stops, ownerOf, stopsOf };
