// The trays: the calls, the queues and the promises, each in the order in which it was written.
'use strict';
const { phrase, say } = require('./handout.js');
const { button, code, element, fill, panel, reveal, toned } = require('./dom.js');

const SIGNS = { pending: '○', fulfilled: '✓', rejected: '✗' };
const STATE_TONES = { pending: 'muted', fulfilled: 'good', rejected: 'bad' };
const CALL_TRAYS = ['stack', 'paused'];

/** @typedef {(step: number) => void} GoTo */

/**
 * A button if it leads to another step.
 * @param {string} className
 * @param {number | undefined} link
 * @param {GoTo} goTo
 * @param {...import('./dom.js').Child} children
 */
function linked(className, link, goTo, ...children) {
  return link
    ? button({ class: className, title: say('goTo', link) }, () => goTo(link), ...children)
    : element('span', className, ...children);
}

/**
 * @param {Chip} chip
 * @param {GoTo} goTo
 */
function drawChip({ tone, look, word, label, verb, object, file, line, link }, goTo) {
  // Either may be cut short, so pointing at it shows the whole.
  const titled = (/** @type {string} */ text, /** @type {string} */ className) =>
    Object.assign(code(text, className), { title: text });
  return toned(linked(`chip ${look ?? 'solid'}`, link, goTo,
    word && element('b', {}, word), ' ', label && titled(label, 'label'), ' ',
    verb && element('bdi', 'verb', verb), ' ', object && titled(object, 'object'), ' ',
    line && code(`${file ?? ''}:${line}`, 'place')), tone);
}

/** @param {Variable | Remark} variable */
function drawVariable(variable) {
  if ('remark' in variable) return element('li', 'remark', variable.remark);
  const { name = '', value, changed, captured } = variable;
  const note = value ? captured && 'captured' : 'notSet';
  return element('li', changed ? 'changed' : '', code(value ? `${name} = ${value}` : name), ' ',
    note && element('bdi', 'remark', say(note)));
}

/**
 * @param {PromiseRow} row
 * @param {GoTo} goTo
 */
function drawPromise(row, goTo) {
  const follows = row.follows === '' ? [say('followsOther')] : phrase('follows', code(row.follows ?? ''));
  return toned(element('li', row.changed ? 'promise changed' : 'promise',
    linked('name', row.link, goTo, code(row.name, 'label'), ' ', row.line && code(`:${row.line}`, 'place')),
    element('span', 'state', element('span', { 'aria-hidden': 'true' }, `${SIGNS[row.state]} `),
      element('bdi', {}, say(row.state))),
    element('span', 'details',
      row.progress && element('bdi', {}, row.progress),
      row.follows !== undefined && element('bdi', 'remark', ...follows),
      row.value && code(row.value, 'value'),
      row.unhandled && toned(element('bdi', 'chip solid', say('unhandled')), 'bad'),
      row.waiters.length > 0 && element('span', 'remark', '→'),
      ...row.waiters.map((waiter) =>
        ('remark' in waiter ? element('bdi', 'remark', waiter.remark) : drawChip(waiter, goTo))))),
  STATE_TONES[row.state]);
}

/**
 * @param {Row} row
 * @param {GoTo} goTo
 */
function drawRow(row, goTo) {
  if ('remark' in row) return element('li', 'remark', element('bdi', {}, row.remark));
  if ('state' in row) return drawPromise(row, goTo);
  const values = (row.variables ?? []).map(drawVariable);
  if (row.returns) {
    values.push(element('li', 'returned', element('bdi', {}, say('returns')), ' ', code(row.returns)));
  }
  return element('li', 'entry', drawChip(row, goTo), row.note && element('bdi', 'remark', row.note),
    values.length > 0 && element('ul', 'values', ...values));
}

/**
 * @param {Steps['trays'][number]} tray
 * @param {StepState[]} states
 * @param {GoTo} goTo
 */
function trayView({ key, title }, states, goTo) {
  const rowsOf = (/** @type {StepState} */ state) => /** @type {Row[]} */ (state[key]);
  const count = element('span', 'count');
  // A queue's first job is on its left in every language, as code and time are.
  const list = element('ol', { class: 'rows', dir: 'ltr' });
  const card = panel(`tray ${key}`, title, list, count);
  // It keeps one size from step to step, by the most that it has to hold.
  const height = (/** @type {Row} */ row) => 1 + ('variables' in row && row.variables?.length ? 0.8 : 0);
  const most = Math.max(1, ...states.map((state) => rowsOf(state).reduce((sum, row) => sum + height(row), 0)));
  card.style.setProperty('--most', String(Math.min(most, 6)));
  /** @type {Row[] | undefined} */
  let shown;

  /** @param {StepState} state */
  function show(state) {
    toned(card, state.tone).classList.toggle('served', state.served === key);
    const rows = rowsOf(state);
    count.textContent = rows.length && !state.totals[key] ? '' : String(state.totals[key] ?? 0);
    if (rows === shown) return;
    const items = rows.map((row) => drawRow(row, goTo));
    fill(list, ...items, !rows.length && element('li', 'remark', element('bdi', {}, say('empty'))));
    const news = items.filter((_, i) => shown && !shown.includes(rows[i]));
    if (key !== 'promises' && rows.length > (shown?.length ?? 0)) {
      (key === 'stack' ? news[0] : news.at(-1))?.classList.add('arrives');
    }
    reveal(list, key === 'stack' ? items[0] : list.querySelector('.promise.changed') ?? news.at(-1));
    shown = rows;
  }

  return { key, card, show };
}

/**
 * @param {Steps} steps
 * @param {StepState[]} states
 * @param {GoTo} goTo
 */
function boardView(steps, states, goTo) {
  const trays = steps.trays.map((tray) => trayView(tray, states, goTo));
  const cards = (/** @type {(key: string) => boolean} */ belongs) =>
    trays.filter(({ key }) => belongs(key)).map(({ card }) => card);
  const queues = cards((key) => !CALL_TRAYS.includes(key) && key !== 'promises');
  return {
    element: element('div', 'board',
      element('div', 'loop',
        element('div', 'calls', ...cards((key) => CALL_TRAYS.includes(key))),
        element('div', queues.length > 4 ? 'queues many' : 'queues', ...queues)),
      ...cards((key) => key === 'promises')),
    show: (/** @type {StepState} */ state) => trays.forEach((tray) => tray.show(state)),
  };
}

module.exports = { boardView };
