// Runs at their own speed, side by side, each with its timeline.
'use strict';
const { handout, say } = require('./handout.js');
const { barChart, button, element, fill, notices, toned } = require('./dom.js');
const { codeView } = require('./code.js');
const { consoleView } = require('./console.js');
const { pageView } = require('./mosaic.js');
const { statesOf } = require('./states.js');

const SPEEDS = [1, 0.5, 0.25, 0.1];
const KEY_MS = 100;
const THINNEST_BAR = 1 / 900;

/**
 * @param {Playback} playback
 * @param {number} length of all that play together
 */
function timelineOf(playback, length) {
  const percent = (/** @type {number} */ ms) => `${100 * ms / length}%`;
  const lanes = playback.lanes.flatMap(({ name, bars }) => {
    const chart = barChart(length, bars.map(([from, to, tone]) =>
      ({ from, to: Math.max(to, from + length * THINNEST_BAR), tone })));
    const labels = bars.flatMap(([from, to, , words]) => {
      if (!words) return [];
      const label = element('span', { title: words }, element('bdi', {}, words));
      Object.assign(label.style, { left: percent(from), width: percent(to - from) });
      return [label];
    });
    return [element('bdi', 'lane-name', name), element('div', 'lane', chart, ...labels)];
  });
  return element('div', { 'class': 'timeline', 'dir': 'ltr', 'role': 'group', 'aria-label': say('timeline') },
    ...lanes, element('div', 'future'));
}

/**
 * @param {Run} run
 * @param {Playback} playback
 * @param {HTMLElement} chooser
 * @param {number} length
 */
function paneView(run, playback, chooser, length) {
  /** @type {FrameState[]} */
  const states = statesOf(playback);
  const status = element('bdi', 'status');
  const page = playback.mosaic && pageView(playback.mosaic);
  const source = codeView(run.files);
  const output = consoleView();
  output.element.style.setProperty('--printed', String(Math.min(states.at(-1)?.console.length ?? 0, 5)));
  /** @type {FrameState | undefined} */
  let shown;

  /** @param {number} ms */
  function show(ms) {
    const state = states[ms >= playback.length ? states.length - 1 : Math.floor(ms * playback.fps / 1000 + 1e-6)];
    if (state === shown) return;
    toned(status, state.tone).textContent = state.status;
    page?.show(state, '');
    if (!shown || state.file !== shown.file || state.line !== shown.line) source.show(state);
    output.show(state);
    shown = state;
  }

  return {
    element: element('div', 'pane',
      element('section', { 'class': 'card stage', 'aria-label': run.label },
        element('div', 'head', chooser, status), page?.element, timelineOf(playback, length)),
      source.element, states.at(-1)?.console.length ? output.element : undefined),
    show,
  };
}

/**
 * @param {{ run: Run, playback: Playback, chooser: HTMLElement }[]} shown
 * @param {number} firstMs
 * @param {boolean} hasCaptions
 * @param {(ms: number) => void} onRest
 * @returns {View}
 */
function playView(shown, firstMs, hasCaptions, onRest) {
  const length = Math.max(...shown.map(({ playback }) => playback.length));
  const panes = shown.map(({ run, playback, chooser }) => paneView(run, playback, chooser, length));
  const captions = hasCaptions ? [...handout.captions ?? []].sort((a, b) => b.at - a.at) : [];
  let time = 0;
  let request = 0;

  const play = button('play primary', playOrPause);
  const speed = element('select', { 'aria-label': say('speed') },
    ...SPEEDS.map((value) => element('option', { value }, `${value}×`)));
  const slider = element('input',
    { 'type': 'range', 'max': Math.ceil(length), 'aria-label': say('timeline') });
  const position = element('bdi', 'position');
  const caption = element('p', { class: 'caption', role: 'status', dir: 'auto' });
  const main = element('main', 'playing',
    notices(shown.flatMap(({ playback }) => playback.abridged)),
    element('div', 'panes', ...panes.map((pane) => pane.element)),
    element('div', { class: 'card transport', dir: 'ltr' }, captions.length > 0 && caption, play, speed,
      element('div', 'track', element('span', 'rail'), element('span', 'cursor'), slider), position));

  function show() {
    for (const pane of panes) pane.show(time);
    main.style.setProperty('--at', String(time / length));
    slider.value = String(time);
    position.textContent = say('seconds', (time / 1000).toFixed(2), (length / 1000).toFixed(2));
    slider.setAttribute('aria-valuetext', position.textContent);
    // Writing the same words again would have a screen reader repeat them.
    /** @type {[HTMLElement, string][]} */
    const spoken = [[caption, captions.find(({ at }) => at <= time)?.text ?? ''],
      [play, say(request ? 'pause' : time < length ? 'play' : 'again')]];
    for (const [target, text] of spoken) if (target.textContent !== text) fill(target, text);
  }

  /** @param {number} ms */
  function restAt(ms) {
    cancelAnimationFrame(request);
    request = 0;
    time = Math.max(0, Math.min(ms, length));
    show();
    onRest(time);
  }

  function playOrPause() {
    if (request) return restAt(time);
    if (time >= length) time = 0;
    /** @type {number | undefined} */
    let before;
    request = requestAnimationFrame(function advance(now) {
      time += (now - (before ?? now)) * Number(speed.value);
      before = now;
      if (time >= length) return restAt(length);
      request = requestAnimationFrame(advance);
      show();
    });
    show();
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    'ArrowRight': () => restAt(time + KEY_MS),
    'ArrowLeft': () => restAt(time - KEY_MS),
    'Home': () => restAt(0),
    'End': () => restAt(length),
    ' ': playOrPause,
  };
  slider.addEventListener('input', () => restAt(Number(slider.value)));
  // A lesson's notes say to click Start, which is only a picture here.
  for (const screen of main.querySelectorAll('.screen')) screen.addEventListener('click', playOrPause);
  queueMicrotask(() => restAt(firstMs));

  return {
    element: main,
    press(key) {
      keys[key]?.();
      return key in keys;
    },
    close: () => cancelAnimationFrame(request),
  };
}

module.exports = { playView };
