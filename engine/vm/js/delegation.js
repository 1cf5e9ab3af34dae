// Hides the values that `yield*` passes on from an await that should not be: see delegation.cpp.
'use strict';

/**
 * Stands in for an iterator's result. The engine reads `done` once, and then `value`.
 * @param {IteratorResult<unknown>} result
 * @param {() => void} announceBox called just before the engine awaits one
 */
function boxing(result, announceBox) {
  /** @type {unknown} */
  let done;
  return {
    get done() {
      done = result.done;
      return done;
    },
    get value() {
      const contents = result.value;
      if (done) return contents;
      announceBox();
      return { __proto__: null, contents };
    },
  };
}

/** @param {{contents: unknown}} box */
const unbox = (box) => box.contents;

module.exports = { boxing, unbox };
