// Predict: the shuffled lines, and afterwards the guess beside the console. It only compares texts.
'use strict';
const { phrase, say } = require('./handout.js');
const { button, element, fill, panel, reveal: scrollTo, toned } = require('./dom.js');
const { codeView } = require('./code.js');
const { statesOf } = require('./states.js');

const printed = (/** @type {string} */ text) => element('samp', { dir: 'auto' }, text || say('emptyLine'));

/**
 * @param {Prediction} prediction
 * @param {string[]} guess
 */
const firstMistake = ({ lines }, guess) => guess.findIndex((text, place) => text !== lines[place].text);

/**
 * @param {Run} run
 * @param {Prediction} prediction
 * @param {(step: number, guess: string[]) => void} onReveal
 * @returns {View}
 */
function predictView(run, prediction, onReveal) {
  /** @type {number[]} */
  const placed = [];
  const cards = prediction.cards.map((text, card) => button('guess-card', () => pick(card),
    element('span', 'rank'), element('b', {}, String.fromCharCode(65 + card)), ' ', printed(text)));
  const count = element('span', { class: 'remark', role: 'status' });
  const undo = button('', takeBack, say('undo'));
  const finish = button('primary', reveal);
  const source = codeView(run.files);

  function update() {
    cards.forEach((card, i) => {
      card.setAttribute('aria-pressed', String(placed.includes(i)));
      card.children[0].textContent = placed.includes(i) ? String(placed.indexOf(i) + 1) : '';
    });
    count.textContent = say('placed', placed.length, cards.length);
    undo.setAttribute('aria-disabled', String(!placed.length));
    finish.textContent = say(placed.length ? 'reveal' : 'justStep');
  }

  /** @param {number} card */
  function pick(card) {
    if (placed.includes(card)) placed.splice(placed.indexOf(card), 1);
    else placed.push(card);
    update();
  }

  function takeBack() {
    placed.pop();
    update();
  }

  function reveal() {
    const guess = placed.map((card) => prediction.cards[card]);
    const mistake = firstMistake(prediction, guess);
    onReveal(prediction.lines[mistake < 0 ? guess.length - 1 : mistake]?.step ?? 1, guess);
  }

  update();
  queueMicrotask(() => source.show({ file: statesOf(run.steps)[0]?.file }));
  return {
    element: element('main', 'predicting', source.element,
      element('section', 'card question',
        element('h2', {}, say(prediction.hasMore ? 'questionOfSome' : 'question')),
        element('p', 'remark', say('howToGuess')), element('div', 'cards', ...cards),
        element('div', 'foot', count, undo, finish))),
    press(key) {
      const card = key.length === 1 ? key.toUpperCase().charCodeAt(0) - 65 : -1;
      if (cards[card]) pick(card);
      else if (key === 'Backspace') takeBack();
      else if (key === 'Enter') reveal();
      else return false;
      return true;
    },
  };
}

/**
 * @param {Prediction} prediction
 * @param {string[]} guess
 */
function verdictView(prediction, guess) {
  const { lines } = prediction;
  const mistake = firstMistake(prediction, guess);
  const words = mistake >= 0
    ? phrase('wrong', element('span', {}, String(mistake + 1)), printed(lines[mistake].text), printed(guess[mistake]))
    : [say(guess.length < lines.length ? 'rightSoFar' : 'right', guess.length, lines.length)];
  const list = element('ol', { class: 'printed', tabindex: 0 });

  /** @param {StepState} state */
  function show(state) {
    fill(list, ...guess.map((text, place) => {
      const isRight = text === lines[place].text;
      return lines[place].step > state.step
        ? element('li', 'ahead', printed(text))
        : element('li', isRight ? 'good' : 'bad', isRight ? '✓ ' : '✗ ', printed(text));
    }));
    scrollTo(list, [...list.querySelectorAll('.good, .bad')].at(-1));
  }

  return {
    verdict: toned(element('p', { class: 'verdict', role: 'alert' }, ...words), mistake < 0 ? 'good' : 'bad'),
    element: panel('guess', say('guess'), list),
    show,
  };
}

module.exports = { predictView, verdictView };
