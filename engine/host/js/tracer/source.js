// A compiled text, and where its parts stand in the user's file. Inside the tracer a position is an
// index into that text.
'use strict';

const LINE_END = /\r\n|[\n\r\u2028\u2029]/g;
/** Spaces, controls and lone surrogates. Unicode's names for them take milliseconds to compile. */
const BLANKS = /(?:\s|[^ -~\xa0-\ud7ff\ue000-\u{10ffff}])+/gu;
const FUNCTION_KEYWORD = /\b(async\s+)?function\b\s*\*?\s*$/;
const SURROGATE = /[\ud800-\udfff]/;

// Versions of SpiderMonkey differ in where columns start, and in what they count.
const [before, after] = Reflect.parse("'\u{10000}';a").body.map((/** @type {SyntaxNode} */ node) => node.loc.start.column);
const PARSERS_FIRST_COLUMN = before;
const COUNTS_CHARACTERS = after - before === 4;

/**
 * In a file of the user's, as an Extent counts. The column is 0 if it is not known, and all are 0 in code that
 * is stepped over.
 * @typedef {{file: number, line: number, column: number}} Place
 */

/** @type {Map<number, string[]>} */
const fileLines = new Map();

/**
 * How far the code on a line stands to the right in the file. An inline script or a handler is only
 * a part of its line, and a module's wrapper adds to its first. NaN if that cannot be told.
 * @param {string} compiled
 * @param {string | undefined} inFile
 */
function shiftBetween(compiled, inFile) {
  if (inFile === undefined) return NaN;
  if (inFile.startsWith(compiled)) return 0;
  if (inFile && compiled.endsWith(inFile)) return inFile.length - compiled.length;
  const index = inFile.indexOf(compiled);
  return index >= 0 && index === inFile.lastIndexOf(compiled) ? index : NaN;
}

/**
 * On one line, and no longer than `size`.
 * @param {string} text
 * @param {number} size
 */
function shorten(text, size) {
  const line = text.slice(0, 40 * size).replace(BLANKS, ' ').slice(0, 2 * size + 2);
  if (!SURROGATE.test(line)) return line.length > size ? `${line.slice(0, size - 1).trimEnd()}…` : line;
  const characters = [...line];
  return characters.length > size ? `${characters.slice(0, size - 1).join('').trimEnd()}…` : line;
}

class Source {
  /**
   * @param {DebuggerSource} source
   * @param {number} file
   */
  constructor(source, file) {
    this.file = file;
    this.url = source.url;
    this.text = source.text;
    this.firstLine = source.startLine;
    this.lineStarts = [0, ...Array.from(this.text.matchAll(LINE_END), (end) => Number(end.index) + end[0].length)];
    this.hasSurrogates = SURROGATE.test(this.text);
    this.inFile = this.linesOf(file);
    /** @type {{shift: number, hasSurrogates: boolean}[]} by row */
    this.rows = [];
  }

  /** @param {number} file this one, or one that its source map leads to */
  linesOf(file) {
    if (!fileLines.has(file)) fileLines.set(file, core.fileText(this.url, file).split(LINE_END));
    return fileLines.get(file) ?? [];
  }

  /**
   * @param {number} row from 0
   * @param {number} column from 0
   */
  position(row, column) {
    let position = this.lineStarts[row];
    if (!COUNTS_CHARACTERS || !this.hasSurrogates || !this.row(row).hasSurrogates) return position + column;
    while (column-- > 0) position += Number(this.text.codePointAt(position)) > 0xffff ? 2 : 1;
    return position;
  }

  /**
   * @param {number} line
   * @param {number} column both as the Debugger gives them
   */
  positionOf(line, column) {
    return this.position(line - this.firstLine, column - core.firstColumn);
  }

  /** @type {(node: SyntaxNode) => number} */
  startOf = ({ loc }) => this.position(loc.start.line - 1, loc.start.column - PARSERS_FIRST_COLUMN);

  /** @type {(node: SyntaxNode) => number} */
  endOf = ({ loc }) => this.position(loc.end.line - 1, loc.end.column - PARSERS_FIRST_COLUMN);

  /**
   * @param {SyntaxNode} node
   * @param {number} size
   */
  textOf(node, size) {
    return node.loc ? shorten(this.slice(this.startOf(node), this.endOf(node)), size) : node.name;
  }

  /**
   * As the user wrote it.
   * @param {number} start
   * @param {number} end
   */
  slice(start, end) {
    return this.text.slice(start, end);
  }

  /**
   * The parser leaves out the `function` that begins an expression, the `++` that ends one, and brackets
   * around its first or last operand.
   * @param {{start: number, end: number}} code
   */
  complete({ start, end }) {
    const { text } = this;
    start -= FUNCTION_KEYWORD.exec(text.slice(Math.max(start - 20, 0), start))?.[0].length ?? 0;
    if (text.startsWith('++', end) || text.startsWith('--', end)) end += 2;
    let open = 0;
    for (const bracket of text.slice(start, end).match(/[()]/g) ?? []) {
      if (bracket === '(') open++;
      else if (open > 0) open--;
      else if (text[start - 1] === '(') start--;
    }
    while (open-- > 0 && text[end] === ')') end++;
    return { start, end };
  }

  /** @param {number} row */
  row(row) {
    if (!this.rows[row]) {
      const compiled = this.text.slice(this.lineStarts[row], this.lineStarts[row + 1]).replace(LINE_END, '');
      const inFile = this.inFile[row + this.firstLine - 1];
      this.rows[row] = { shift: shiftBetween(compiled, inFile), hasSurrogates: SURROGATE.test(compiled + inFile) };
    }
    return this.rows[row];
  }

  /** @param {number} position */
  rowOf(position) {
    let row = 0;
    for (let high = this.lineStarts.length - 1; row < high; ) {
      const middle = (row + high + 1) >> 1;
      if (this.lineStarts[middle] <= position) row = middle;
      else high = middle - 1;
    }
    return row;
  }

  /**
   * @param {number} position
   * @returns {Place}
   */
  placeOf(position) {
    const { file } = this;
    const row = this.rowOf(position);
    const line = row + this.firstLine;
    const { shift, hasSurrogates } = this.row(row);
    const index = position - this.lineStarts[row] + shift;
    if (!(index >= 0)) return { file, line, column: 0 };
    return { file, line, column: 1 + (hasSurrogates ? [...this.inFile[line - 1].slice(0, index)].length : index) };
  }

  /**
   * The place just past some code.
   * @param {number} end
   */
  endPlaceOf(end) {
    return this.placeOf(end);
  }

  /**
   * Where the user names the variable that the code calls `name` here, and what they call it. Null if they do not.
   * @param {number} position
   * @param {string} name
   * @returns {(Place & {name: string}) | null}
   */
  mentionAt(position, name) {
    return { ...this.placeOf(position), name };
  }
}

module.exports = { Source, shorten };
