// Puts states back together from their differences. See differences.h.
'use strict';

/** @type {Map<Differences, Record<string, unknown>[]>} */
const known = new Map();

/**
 * What has not changed is the same object as in the state before.
 * @param {Differences} differences
 * @returns {any[]}
 */
function statesOf(differences) {
  /** @type {Record<string, any>} */
  let state = {};
  const states = known.get(differences) ?? differences.changes.map((change) => {
    state = { ...state };
    for (const [key, value] of Object.entries(change)) {
      state[key] = Array.isArray(value)
        ? (state[key] ?? []).slice(0, value[0]).concat(value.slice(1).map((i) => differences.parts[i]))
        : value ?? undefined;
    }
    return state;
  });
  known.set(differences, states);
  return states;
}

module.exports = { statesOf };
