// How a failed assert shows the difference between two values, in each version of Node.
'use strict';

/** @typedef {{value: unknown, text: string}} Side */
/** @typedef {[mark: '+' | '-' | ' ', text: string]} Line */

const SAME_TEXT = 'Values have same structure but are not reference-equal:';
const LEGEND = '+ actual - expected';
/** Of a run of lines that both sides have, this many are always shown. */
const CONTEXT = 5;
/** The search keeps a row for each change, so beyond this many the rest counts as changed. */
const MOST_CHANGES = 2000;

/** @type {(a: string | undefined, b: string | undefined) => boolean} The last item of a list has no comma. */
const isSameItem = (a, b) => a === b || a === `${b},` || b === `${a},`;

/** @type {(actual: string, expected: string) => string[]} A line that points to the first difference, unless that is near the start. */
function pointer(actual, expected) {
  const shared = actual.split('').findIndex((character, i) => character !== expected[i]);
  return shared > 2 ? [`  ${' '.repeat(shared)}^`] : [];
}

/**
 * Pairs the lines off from the top, once those that both end with are set aside.
 * @type {(mine: string[], theirs: string[]) => string[]}
 */
function pairedLines(mine, theirs) {
  const ending = [];
  while (mine.length > 0 && mine.at(-1) === theirs.at(-1)) ending.unshift(`  ${(mine.pop(), theirs.pop())}`);
  const [lines, missing] = /** @type {string[][]} */ ([[], []]);
  for (let i = 0; i < Math.max(mine.length, theirs.length); i++) {
    const [a, b] = [mine[i], theirs[i]];
    if (isSameItem(a, b)) {
      lines.push(...missing.splice(0), `  ${a.length > b.length ? a : b}`);
      continue;
    }
    if (a !== undefined) lines.push(`+ ${a}`);
    if (b !== undefined) missing.push(`- ${b}`);
  }
  return [...lines, ...missing, ...ending];
}

/** @type {(heading: string, actual: Side, expected: Side, ownMessage?: string) => string} Node 20's. */
function pairedDifference(usualHeading, { text: actual }, { text: expected }, ownMessage) {
  const heading = ownMessage || usualHeading;
  if (actual === expected) return `${SAME_TEXT}\n\n${actual}\n`;
  const areSimple = !/[\n{[]/.test(actual + expected);
  const size = actual.length + expected.length;
  if (areSimple && size <= 12) return `${heading}\n\n${actual} !== ${expected}\n`;
  const lines = pairedLines(actual.split('\n'), expected.split('\n'));
  return [heading, LEGEND, '', ...lines, ...(areSimple && size < 80 ? pointer(actual, expected) : [])].join('\n');
}

/** @typedef {{mine: number, theirs: number, line?: Line, before?: Route}} Route how many lines of each side it has used */

/**
 * Myers' search: each round allows one more change, and keeps the furthest route on each diagonal.
 * @type {(mine: string[], theirs: string[], isSame: typeof isSameItem) => Line[]}
 */
function fewestChanges(mine, theirs, isSame) {
  /** @type {(route: Route) => Route} */
  const slide = (route) => {
    for (let { mine: i, theirs: j } = route; i < mine.length && j < theirs.length && isSame(mine[i], theirs[j]); i++, j++) {
      route = { mine: i + 1, theirs: j + 1, line: [' ', mine[i].endsWith(',') ? mine[i] : theirs[j]], before: route };
    }
    return route;
  };
  const isWhole = (/** @type {Route} */ route) => route.mine >= mine.length && route.theirs >= theirs.length;
  let routes = [slide({ mine: 0, theirs: 0 })];
  while (!routes.some(isWhole) && routes.length < MOST_CHANGES) {
    const old = routes;
    routes = Array.from({ length: old.length + 1 }, (_, i) => {
      const [left, right] = [old[i - 1], old[i]];
      return slide(right && (!left || left.mine < right.mine)
        ? { mine: right.mine, theirs: right.theirs + 1, line: ['-', theirs[right.theirs]], before: right }
        : { mine: left.mine + 1, theirs: left.theirs, line: ['+', mine[left.mine]], before: left });
    });
  }
  const lines = [];
  for (let route = routes.find(isWhole); route?.line; route = route.before) lines.push(route.line);
  if (lines.length > 0) return lines.reverse();
  return /** @type {Line[]} */ ([...mine.map((text) => ['+', text]), ...theirs.map((text) => ['-', text])]);
}

/** @type {(lines: Line[]) => string[]} Long runs of shared lines keep their start, and before a change their end. */
function abridge(lines) {
  const shown = [];
  /** @type {string[]} */
  let shared = [];
  for (const [mark, text] of lines) {
    if (mark === ' ') {
      shared.push(`  ${text}`);
      continue;
    }
    if (shared.length > CONTEXT + 2) shared.splice(CONTEXT, shared.length - CONTEXT - 1, '...');
    shown.push(...shared, `${mark} ${text}`);
    shared = [];
  }
  return [...shown, ...shared.slice(0, CONTEXT)];
}

const isObject = (/** @type {unknown} */ value) => typeof value === 'object' && value !== null;

/** @type {(heading: string, actual: Side, expected: Side) => string} */
function oneLineDifference(heading, actual, expected) {
  const sizeOf = (/** @type {Side} */ { value, text }) => text.length - (typeof value === 'string' ? 2 : 0);
  const areZeros = actual.value === 0 && expected.value === 0;
  if (sizeOf(actual) + sizeOf(expected) <= 12 && !areZeros) return `${heading}\n\n${actual.text} !== ${expected.text}\n`;
  const mark = actual.text.length + expected.text.length <= 80 ? pointer(actual.text, expected.text) : [];
  return [heading, LEGEND, '', `+ ${actual.text}`, `- ${expected.text}`, ...mark, ''].join('\n');
}

/** @type {(heading: string, actual: Side, expected: Side, ownMessage?: string) => string} Node 24's. */
function shortestDifference(heading, actual, expected, ownMessage) {
  const [mine, theirs] = [actual.text.split('\n'), expected.text.split('\n')];
  const areOneLine = mine.length === 1 && theirs.length === 1 && !(isObject(actual.value) && isObject(expected.value));
  if (areOneLine) return oneLineDifference(ownMessage || heading, actual, expected);
  if (actual.text === expected.text) return `${ownMessage || SAME_TEXT}\n\n${actual.text}\n`;
  const lines = abridge(fewestChanges(mine, theirs, isObject(actual.value) ? isSameItem : Object.is));
  return [ownMessage || heading, LEGEND, ...(lines.includes('...') ? ['... Skipped lines'] : []), '', ...lines, ''].join('\n');
}

module.exports = { pairedDifference, shortestDifference };
