// Hides the values that `yield*` passes on from an await that should not be: see delegation.cpp.
'use strict';

/**
 * Stands in for an iterator's result. The engine reads `done` once, and then `value`.
 * @param {IteratorResult<unknown>} result
 */
function boxing(result) {
  /** @type {unknown} */
  let done;
  return {
    get done() {
      done = result.done;
      return done;
    },
    get value() {
      return done ? result.value : { __proto__: null, contents: result.value };
    },
  };
}

/** @param {{contents: unknown}} box */
const unbox = (box) => box.contents;

module.exports = { boxing, unbox };
