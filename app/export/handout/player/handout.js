// What loopscope wrote into this page.
'use strict';

/** @type {Handout} */
const handout = JSON.parse(document.getElementById('handout')?.textContent ?? '');

/**
 * The words of this key, cut where each %s or %2$s gives way to its value.
 * @template T
 * @param {string} key
 * @param {...T} values
 */
function phrase(key, ...values) {
  let next = 0;
  return handout.words[key].split(/%(\d\$|)s/).map((piece, i) =>
    (i % 2 ? values[piece ? parseInt(piece) - 1 : next++] : piece));
}

/**
 * @param {string} key
 * @param {...(string | number)} values
 */
const say = (key, ...values) => phrase(key, ...values).join('');

module.exports = { handout, phrase, say };
