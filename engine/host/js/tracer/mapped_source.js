// A compiled text that has a source map. A map says only where pieces begin, so a position inside one is
// found by reading the code and the user's file side by side from there.
'use strict';

const { Source } = require('./source.js');

/** Whole literals, since a minifier writes them in other ways. */
const TOKEN = /\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|![01]\b|void 0\b|\.?\d[\w.]*|[\w$\x80-\uffff]+|\S)/y;
const LITERAL = /^(?:["'.]?\d|["'].|![01]|void 0|true$|false$|undefined$)/;
const WORD = /[\w$\x80-\uffff]+/g;
/** A piece that is longer than this is not read. */
const LONGEST_PIECE = 1000;
const NOWHERE = { file: 0, line: 0, column: 0 };

/**
 * @param {string} text
 * @param {number} index
 */
function tokenAt(text, index) {
  TOKEN.lastIndex = index;
  const token = TOKEN.exec(text)?.[1] ?? '';
  return { token, end: token ? TOKEN.lastIndex : text.length };
}

/**
 * How much of `written` stands for all of `code`, or -1 if they part ways.
 * @param {string} code
 * @param {string} written
 */
function lengthInWritten(code, written) {
  let length = 0;
  for (let ours = tokenAt(code, 0); ours.token; ours = tokenAt(code, ours.end)) {
    let theirs = tokenAt(written, length);
    // A translator drops a comma before a bracket, and TypeScript's mark of a value that is not null.
    if (theirs.token !== ours.token && /^[,;!]$/.test(theirs.token)) theirs = tokenAt(written, theirs.end);
    const isRenamed = length === 0 && /^[^\W\d]|^\$/.test(ours.token) && /^[\w$\x80-\uffff]/.test(theirs.token);
    if (ours.token !== theirs.token && !isRenamed && !(LITERAL.test(ours.token) && LITERAL.test(theirs.token))) return -1;
    length = theirs.end;
  }
  return length;
}

class MappedSource extends Source {
  /** @param {number} position */
  segmentAt(position) {
    const row = this.rowOf(position);
    const found = core.segmentAt(this.url, row + this.firstLine, position - this.lineStarts[row] + 1);
    if (!found) return null;
    const [file, line, column, unitsBefore, name] = found;
    return { file, line, index: column - 1, start: position - unitsBefore, name, written: this.linesOf(file)[line - 1] ?? '' };
  }

  /**
   * With the index into its line, which is -1 if it is not known.
   * @param {number} position
   * @param {boolean} isEnd
   */
  find(position, isEnd) {
    const segment = this.segmentAt(position - Number(isEnd));
    if (!segment || (segment.start === position && !isEnd)) return segment;
    const rest = segment.written.slice(segment.index, segment.index + 2 * LONGEST_PIECE);
    const length = position - segment.start > LONGEST_PIECE ? -1 : lengthInWritten(this.text.slice(segment.start, position), rest);
    const blanks = isEnd ? 0 : Math.max(rest.slice(length).search(/\S/), 0);
    return { ...segment, name: '', index: length < 0 ? -1 : segment.index + length + blanks };
  }

  /** @param {ReturnType<MappedSource['find']>} found */
  static place(found) {
    if (!found) return NOWHERE;
    const { file, line, index, written } = found;
    return { file, line, column: index < 0 ? 0 : 1 + [...written.slice(0, index)].length };
  }

  /** @param {number} position */
  placeOf(position) {
    return MappedSource.place(this.find(position, false));
  }

  /** @param {number} end */
  endPlaceOf(end) {
    return MappedSource.place(this.find(end, true));
  }

  /**
   * The code itself, where the user's words for it cannot be told.
   * @param {number} start
   * @param {number} end
   */
  slice(start, end) {
    const code = this.text.slice(start, end);
    const from = this.find(start, false);
    const to = this.find(start + code.trimEnd().length, true);
    if (!from || from.file !== to?.file || from.index < 0 || to.index < 0 || to.line < from.line) return code;
    const lines = this.linesOf(from.file).slice(from.line - 1, to.line - 1);
    const written = [...lines, to.written.slice(0, to.index)].join('\n').slice(from.index);
    // A minifier drops the brackets around an arrow's one parameter.
    const bracket = from.written[from.index - 1] === '(' && /^[^(]*\)/.test(written) ? '(' : '';
    return written ? bracket + written + code.slice(code.trimEnd().length) : code;
  }

  /**
   * @param {number} position
   * @param {string} name
   */
  mentionAt(position, name) {
    const found = this.find(position, false);
    if (!found) return null;
    const named = found.name || name;
    if (found.index >= 0 && tokenAt(found.written, found.index).token === named) return { ...MappedSource.place(found), name: named };
    // A translator's own variables stand at the user's lines too, but those do not have their names.
    return found.written.match(WORD)?.includes(named) ? { ...MappedSource.place(found), column: 0, name: named } : null;
  }
}

module.exports = { MappedSource };
