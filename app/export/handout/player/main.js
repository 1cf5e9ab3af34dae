// The header, the choice of view, and the address that names what is shown.
'use strict';
const { handout, say } = require('./handout.js');
const { button, element, fill } = require('./dom.js');
const { playView } = require('./playback.js');
const { predictView } = require('./predict.js');
const { stepView } = require('./steps.js');

const { runs } = handout;
const USUAL_PANES = [0, 1].slice(0, handout.shown);

const place = {
  view: handout.view,
  /** The runs that play. The first is also the one that is stepped. */
  panes: USUAL_PANES,
  step: 1,
  ms: 0,
  /** @type {string[]} */
  guess: [],
};
let isEmbedded = false;
let showsNotes = matchMedia('(min-width: 760px) and (min-height: 640px)').matches;
/** @type {View | undefined} */
let view;

// Two runs of one variant, as in two hosts, go by their numbers.
const names = runs.map(({ name }, i) =>
  (name && runs.filter((run) => run.name === name).length === 1 ? name : String(i + 1)));

function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  place.step = Number(asked.get('step')) || 1;
  place.ms = Number(asked.get('at')) || 0;
  place.guess = [];
  isEmbedded = asked.has('embed');
  if (isEmbedded) showsNotes = false;
  if (asked.has('step')) place.view = 'step';
  else if (asked.has('at')) place.view = 'play';
  else place.view = asked.has('predict') ? 'predict' : handout.view;
  const named = asked.getAll('variant').map((name) => names.indexOf(name)).filter((i) => i >= 0);
  // A link to a step names one run, and Real speed still needs the one beside it.
  place.panes = place.view === 'play' && named.length
    ? named.slice(0, 2)
    : [...new Set([...named, ...USUAL_PANES])].slice(0, handout.shown);
}

function writeAddress() {
  const panes = place.view === 'play' ? place.panes : place.panes.slice(0, 1);
  const where = { step: `step=${place.step}`, play: `at=${Math.round(place.ms)}`, predict: 'predict' };
  const parts = [...(runs.length > 1 ? panes : []).map((i) => `variant=${encodeURIComponent(names[i])}`),
    where[place.view], ...(isEmbedded ? ['embed'] : [])];
  try {
    history.replaceState(null, '', `#${parts.join('&')}`);
  } catch {
    // A sandboxed frame has no address to change, and Safari limits how often one may be.
  }
}

/** @param {Partial<typeof place>} change */
function go(change) {
  const focused = document.activeElement?.id;
  Object.assign(place, change);
  draw();
  writeAddress();
  (focused ? document.getElementById(focused) : view?.element)?.focus({ preventScroll: true });
}

/** @param {number} pane */
function chooser(pane) {
  const offered = runs.flatMap((run, i) => (place.view !== 'play' || run.playback ? [i] : []));
  if (offered.length < 2) return element('bdi', 'run-name', runs[place.panes[pane]].label);
  const list = element('select', { 'id': `variant-${pane}`, 'aria-label': say('variant') },
    ...offered.map((value) => element('option', { value, dir: 'auto' }, runs[value].label)));
  list.value = String(place.panes[pane]);
  list.addEventListener('change', () => {
    const chosen = Number(list.value);
    const panes = place.panes.map((run, i) => (i === pane ? chosen : run === chosen ? place.panes[pane] : run));
    go({ panes, step: 1, ms: 0, guess: [] });
  });
  return list;
}

/** @returns {View} */
function makeView() {
  const run = runs[place.panes[0]];
  if (place.view === 'predict' && run.prediction) {
    return predictView(run, run.prediction, (step, guess) => go({ view: 'step', step, guess }));
  }
  if (place.view === 'play' && run.playback) {
    const shown = place.panes.flatMap((i, pane) => {
      const { playback } = runs[i];
      return playback ? [{ run: runs[i], playback, chooser: chooser(pane) }] : [];
    });
    return playView(shown, place.ms, String(place.panes) === String(USUAL_PANES), (ms) => {
      if (ms === place.ms) return;
      place.ms = ms;
      writeAddress();
    });
  }
  place.view = 'step';
  return stepView(run, place.step, place.guess, (step) => {
    if (step === place.step) return;
    place.step = step;
    writeAddress();
  });
}

/** @param {HTMLElement} notes */
function header(notes) {
  const run = runs[place.panes[0]];
  /**
   * @param {Handout['view']} name
   * @param {string} key
   */
  const tab = (name, key) => button({ 'id': `view-${name}`, 'aria-pressed': String(place.view === name) },
    () => go({ view: name, guess: name === 'predict' ? [] : place.guess }), say(key));
  // The notes would give the answer away.
  const hasNotes = Boolean(handout.notes) && place.view !== 'predict';
  const notesSwitch = button({ 'id': 'notes-switch', 'aria-controls': 'notes' }, () => {
    showsNotes = !showsNotes;
    showNotes();
  }, say('notes'));

  function showNotes() {
    notes.hidden = !hasNotes || !showsNotes;
    notesSwitch.setAttribute('aria-expanded', String(showsNotes));
  }

  showNotes();
  return element('header', {},
    element('div', isEmbedded ? 'unseen' : 'title',
      !isEmbedded && handout.index && element('a', { class: 'button', href: handout.index }, `‹ ${say('lessons')}`),
      element('h1', {}, element('bdi', {}, handout.title)),
      handout.summary && element('bdi', 'summary', handout.summary)),
    place.view !== 'play' && runs.length > 1 && chooser(0),
    element('nav', { 'aria-label': say('views') }, run.prediction && tab('predict', 'predict'),
      run.playback && tab('play', 'live'), (run.prediction || run.playback) && tab('step', 'steps'),
      hasNotes && notesSwitch));
}

function draw() {
  view?.close?.();
  view = makeView();
  view.element.tabIndex = -1;
  const notes = element('aside', { id: 'notes', class: 'card' },
    element('b', {}, say('lookFor')), ' ', element('bdi', {}, handout.notes));
  fill(document.body, header(notes), notes, view.element);
}

document.addEventListener('keydown', (event) => {
  const { key, code, target } = event;
  const isTaken = target instanceof HTMLSelectElement ||
    ((key === ' ' || key === 'Enter') && target instanceof Element && target.closest('button, a'));
  if (event.ctrlKey || event.altKey || event.metaKey || isTaken) return;
  // A layout with other letters goes by the key's place.
  const name = /^[^\x00-\x7f]$/.test(key) && code.startsWith('Key') ? code.slice(3) : key;
  if (view?.press(event.shiftKey && name.length > 1 ? `Shift+${name}` : name)) event.preventDefault();
});
// A clicked button would keep the focus, and with it Space and Enter, which are meant for the view.
document.addEventListener('mousedown', (event) => {
  const clicked = event.target instanceof Element && event.target.closest('button');
  // A screen reader follows the focus, and has to stay on its button.
  if (!clicked || clicked === document.activeElement || matchMedia('(pointer: coarse)').matches) return;
  event.preventDefault();
  view?.element.focus({ preventScroll: true });
});
addEventListener('hashchange', () => {
  readAddress();
  draw();
});
readAddress();
draw();
