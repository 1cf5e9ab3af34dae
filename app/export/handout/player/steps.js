// The step view: its panels, and the ways to move through a run.
'use strict';
const { say } = require('./handout.js');
const { barChart, button, element, notices } = require('./dom.js');
const { boardView } = require('./board.js');
const { codeView } = require('./code.js');
const { consoleView } = require('./console.js');
const { pageView } = require('./mosaic.js');
const { verdictView } = require('./predict.js');
const { ringView, sentenceView } = require('./sentence.js');
const { statesOf } = require('./states.js');

const DWELL_MS = 1600;
const SWIPE_PIXELS = 48;

/**
 * @param {HTMLElement} area
 * @param {(by: number) => void} move
 */
function followSwipes(area, move) {
  /** @type {Touch | undefined} */
  let start;
  area.addEventListener('touchstart', ({ touches }) => {
    // On a page that is zoomed in, a finger pans.
    start = touches.length === 1 && (visualViewport?.scale ?? 1) <= 1.01 ? touches[0] : undefined;
  }, { passive: true });
  area.addEventListener('touchend', ({ changedTouches: [end] }) => {
    const across = start ? start.clientX - end.clientX : 0;
    const down = start ? start.clientY - end.clientY : 0;
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) move(Math.sign(across));
  });
}

/** @param {StepState[]} states */
function marksOf(states) {
  const gap = states.length > 120 ? 0 : 0.1;
  return barChart(states.length, states.map(({ tone }, i) =>
    ({ from: i + gap, to: i + 1 - gap, tone, inset: tone === 'muted' ? 0.35 : 0 })));
}

/**
 * @param {Run} run
 * @param {number} firstStep
 * @param {string[]} guess
 * @param {(step: number) => void} onMove
 * @returns {View}
 */
function stepView(run, firstStep, guess, onMove) {
  const { steps } = run;
  /** @type {StepState[]} */
  const states = statesOf(steps);
  const last = states.length - 1;
  let index = 0;
  let timer = 0;

  const sentence = sentenceView(steps, goTo);
  const source = codeView(run.files);
  const board = boardView(steps, states, goTo);
  const output = consoleView();
  const page = steps.mosaic && pageView(steps.mosaic);
  const ring = states[0].ring && ringView();
  const guessed = run.prediction && guess.length ? verdictView(run.prediction, guess) : undefined;

  const back = button({ 'class': 'back', 'aria-label': say('previous') }, () => moveTo(index - 1), '←');
  const next = button({ 'class': 'next', 'aria-label': say('next') }, () => moveTo(index + 1), '→');
  const play = button('play', playOrPause);
  const slider = element('input', { 'type': 'range', 'max': last, 'aria-label': say('steps') });
  const track = element('div', 'track', marksOf(states), element('span', 'cursor'), slider);
  const position = element('bdi', 'position');
  const panels = element('div', 'panels', sentence.element,
    element('div', 'program', source.element, page && element('div', 'card', page.element),
      guessed?.verdict, element('div', 'outputs', output.element, guessed?.element, ring?.element)),
    board.element);
  const lineCount = Math.max(...states.map((state) => state.console.length), guess.length, 2);
  panels.style.setProperty('--printed', String(Math.min(lineCount, 6)));
  track.style.setProperty('--places', String(states.length));

  function show() {
    const state = states[index];
    sentence.show(state);
    source.show(state);
    board.show(state);
    output.show(state, states[index - 1]);
    page?.show(state, say('lastFrame'));
    guessed?.show(state);
    ring?.show(state);
    position.textContent = say('stepOf', state.step, steps.total);
    slider.value = String(index);
    slider.setAttribute('aria-valuetext', position.textContent);
    track.style.setProperty('--at', String((index + 0.5) / states.length));
    // A button that is really disabled would lose the keyboard's focus.
    back.setAttribute('aria-disabled', String(index === 0));
    next.setAttribute('aria-disabled', String(index === last));
    play.textContent = say(timer ? 'pause' : 'play');
    onMove(state.step);
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
  }

  /** @param {number} wanted */
  function moveTo(wanted) {
    stop();
    index = Math.max(0, Math.min(wanted, last));
    show();
  }

  /** @param {number} step One that was left out gives the next. */
  function goTo(step) {
    const found = states.findIndex((state) => state.step >= step);
    moveTo(found < 0 ? last : found);
  }

  /** @param {number} by */
  function moveToCallback(by) {
    let wanted = index + by;
    while (states[wanted] && !states[wanted].opens) wanted += by;
    moveTo(wanted);
  }

  function playOrPause() {
    if (timer) return moveTo(index);
    if (index === last) index = 0;
    timer = setInterval(() => {
      index = Math.min(index + 1, last);
      if (index === last) stop();
      show();
    }, DWELL_MS);
    show();
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    'ArrowRight': () => moveTo(index + 1),
    'ArrowLeft': () => moveTo(index - 1),
    'PageDown': () => moveTo(index + 1),
    'PageUp': () => moveTo(index - 1),
    'Shift+ArrowRight': () => moveToCallback(1),
    'Shift+ArrowLeft': () => moveToCallback(-1),
    'Home': () => moveTo(0),
    'End': () => moveTo(last),
    ' ': playOrPause,
  };
  slider.addEventListener('input', () => moveTo(Number(slider.value)));
  followSwipes(panels, (by) => moveTo(index + by));
  // By then it is in the page, and can be measured.
  queueMicrotask(() => goTo(firstStep));

  return {
    element: element('main', 'stepping',
      notices([...steps.abridged, ...(steps.remark ? [steps.remark] : [])]), panels,
      element('div', { class: 'card transport', dir: 'ltr' }, back, play, next, track, position)),
    press(key) {
      keys[key]?.();
      return key in keys;
    },
    close: stop,
  };
}

module.exports = { stepView };
