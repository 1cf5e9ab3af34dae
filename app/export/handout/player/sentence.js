// The card that says what happens in a step. A screen reader reads it whenever the step changes.
'use strict';
const { handout, say } = require('./handout.js');
const { button, code, element, fill, toned } = require('./dom.js');

/**
 * A real button would part from the full stop after it at the end of a line.
 * @param {string} text
 * @param {() => void} act
 */
function termWord(text, act) {
  const word = element('span', { class: 'term', role: 'button', tabindex: 0 }, text);
  word.addEventListener('click', act);
  word.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    event.stopPropagation();
    act();
  });
  return word;
}

/** Node's phases, clockwise from the top. */
function ringView() {
  const ring = element('div', { class: 'ring', dir: 'ltr' });

  /** @param {StepState} state */
  function show({ ring: phases = [], middle }) {
    fill(ring, element('bdi', 'remark', middle), ...phases.map(({ name, lit, meaning }, i) => {
      const stop = element('span', { 'class': 'stop', 'title': meaning, 'aria-current': String(lit) }, name);
      const angle = 2 * Math.PI * i / phases.length;
      Object.assign(stop.style, { left: `${50 + 50 * Math.sin(angle)}%`, top: `${50 - 50 * Math.cos(angle)}%` });
      return stop;
    }));
  }

  return { element: toned(element('div', 'card ring-card', ring), 'task'), show };
}

/**
 * @param {Steps} steps
 * @param {(step: number) => void} goTo
 */
function sentenceView(steps, goTo) {
  const meaning = element('p', { class: 'meaning', role: 'status' });
  let explained = 0;

  /** @param {number} term 0 for none */
  function explain(term) {
    explained = term === explained ? 0 : term;
    const [name, text] = handout.terms[explained] ?? [];
    fill(meaning, name && element('b', {}, `${name}: `), text);
  }

  const stops = steps.stops.map(({ name, tone, term }) =>
    toned(button('stop', () => explain(term), name), tone));
  const clock = element('bdi', 'clock');
  const place = element('span', 'unseen');
  const words = element('span', 'words');
  const origin = element('p', 'origin');
  const card = element('section', 'card sentence',
    element('div', 'phases', element('span', { class: 'stops', dir: 'ltr' }, ...stops), clock),
    element('p', { 'class': 'says', 'role': 'status', 'aria-atomic': 'true' }, place, words),
    origin, meaning);
  meaning.addEventListener('click', () => explain(0));

  /**
   * @param {StepState['says'][number]} piece
   * @param {number} i
   * @param {StepState['says']} all
   */
  function drawPiece(piece, i, all) {
    if (typeof piece === 'string') return piece;
    const { text, term } = piece;
    if (term) return termWord(text, () => explain(term));
    // What is printed or quoted is one text, whatever signs it holds.
    return /^\u2069*[”»]/.test(String(all[i + 1])) ? element('code', { dir: 'auto' }, text) : code(text);
  }

  /** @param {StepState} state */
  function show(state) {
    explain(0);
    stops.forEach((stop, i) => stop.setAttribute('aria-current', String(i + 1 === state.stop)));
    clock.textContent = state.clock;
    place.textContent =
      `${say('stepOf', state.step, steps.total)}. ${state.line ? say('onLine', state.line) : ''} `;
    fill(words, ...state.says.map(drawPiece));
    const [before, link, after] = state.origin?.split(/[[\]]/) ?? [];
    fill(origin, state.skipped && element('span', 'skipped', `${state.skipped} `), before,
      link && button('link', () => goTo(state.originStep ?? 1), link), after);
  }

  return { element: card, show };
}

module.exports = { ringView, sentenceView };
