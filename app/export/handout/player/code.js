// The program's text, with what runs marked and its values beside it.
'use strict';
const { say } = require('./handout.js');
const { RIGHT_TO_LEFT, code, element, fill, reveal, toned } = require('./dom.js');

const SIGNS_AROUND_WORDS = /^(\s*(?:\/\/|\/?\*+|<!--|["'`}])?\s*)(.*?)(\s*(?:\*\/|-->|\$\{|["'`])?)$/s;
// From a right-to-left letter to the last such one before a sign of markup or of a style.
const LETTER = RIGHT_TO_LEFT.source;
const RIGHT_TO_LEFT_PHRASE = new RegExp(`(${LETTER}(?:[^"'<>{};=]*${LETTER})?[.!]*)`);

/**
 * What is no token, such as a page's text. Two phrases in it would swap all that lies between them.
 * @param {string} text
 */
const plain = (text) =>
  text.split(RIGHT_TO_LEFT_PHRASE).map((part, i) => (i % 2 ? element('bdi', {}, part) : part));

/**
 * The characters of a line from one column up to another.
 * @param {Piece[]} pieces
 * @param {number} from
 * @param {number} to
 */
function slice(pieces, from, to) {
  let column = 1;
  return pieces.flatMap((piece) => {
    const characters = [...(typeof piece === 'string' ? piece : piece[1])];
    const text = characters.slice(Math.max(from - column, 0), Math.max(to - column, 0)).join('');
    column += characters.length;
    if (!text || typeof piece === 'string') return plain(text);
    // Quotes and a comment's sign stay where they are, whichever way the words between them run.
    const [, opening, words, closing] = SIGNS_AROUND_WORDS.exec(text) ?? [];
    return toned(element('span', 'token', opening, element('bdi', {}, words), closing), piece[0]);
  });
}

/** @param {Variable} variable */
function valueTag({ name, value = '', changed }) {
  return name
    ? element('span', changed ? 'tag changed' : 'tag', code(`${name} = ${value}`))
    : element('span', 'tag returned', element('bdi', {}, say('returns')), ' ', code(value));
}

/**
 * @param {HTMLElement} row
 * @param {SourceFile['lines'][number]} line
 * @param {Partial<State>} state
 */
function drawLine(row, [number, ...pieces], state) {
  const [first, column, last, endColumn] = state.extent ?? [];
  const indent = typeof pieces[0] === 'string' ? pieces[0].search(/\S|$/) : 0;
  const from = number === first ? column : indent + 1;
  const to = number === last ? endColumn : Infinity;
  const text = number >= first && number <= last
    ? [...slice(pieces, 1, from), element('mark', {}, ...slice(pieces, from, to)),
      ...slice(pieces, to, Infinity)]
    : slice(pieces, 1, Infinity);
  const pause = state.pauses?.find(({ line }) => line === number);
  const runs = number === state.line;
  row.className = `line${runs ? ' runs' : ''}${pause ? ' pauses' : ''}`;
  row.setAttribute('aria-current', runs ? 'step' : 'false');
  fill(row, element('span', 'number', String(number)),
    element('span', 'text', element('code', 'source', ...text),
      pause && element('span', 'tag paused', element('bdi', {}, pause.words)),
      ...(runs ? state.tags ?? [] : []).map(valueTag)));
}

/** @param {SourceFile[]} files */
function codeView(files) {
  const name = element('bdi');
  const lines = element('div', { class: 'lines', dir: 'ltr', tabindex: 0 });
  const card = element('section', { 'class': 'card panel code', 'aria-label': say('code') },
    element('h2', {}, name), lines);
  /** @type {SourceFile | undefined} */
  let file;
  /** @type {Map<number, [HTMLElement, SourceFile['lines'][number]]>} */
  let rows = new Map();
  /** @type {number[]} */
  let marked = [];
  let isPlaced = false;

  /** @param {SourceFile} opened */
  function open(opened) {
    file = opened;
    rows = new Map(opened.lines.map((line) => [line[0], [element('div'), line]]));
    marked = [...rows.keys()];
    isPlaced = false;
    const gap = (/** @type {number} */ number) => number >= 1 && number <= opened.length &&
      !rows.has(number) && element('div', 'remark', element('bdi', {}, say('linesLeftOut')));
    fill(name, opened.name);
    fill(lines, gap(1), ...[...rows].flatMap(([number, [row]]) => [row, gap(number + 1)]));
    lines.style.setProperty('--digits', String(Math.max(String(opened.length).length, 2)));
  }

  /** @param {Partial<State>} state */
  function show(state) {
    const wanted = files[state.file ?? -1];
    if (!wanted) return;
    if (wanted !== file) open(wanted);
    toned(card, state.tone ?? 'task');
    const [first = 0, , last = 0] = state.extent ?? [];
    const now = [...rows.keys()].filter((number) => (number >= first && number <= last) ||
      number === state.line || state.pauses?.some(({ line }) => line === number));
    for (const number of new Set([...marked, ...now])) {
      const row = rows.get(number);
      if (row) drawLine(...row, state);
    }
    marked = now;
    if (state.line) reveal(lines, rows.get(state.line)?.[0], 0.15);
    else if (!isPlaced) lines.scrollTop = rows.get(wanted.start)?.[0].offsetTop ?? 0;
    isPlaced = true;
  }

  return { element: card, show };
}

module.exports = { codeView };
