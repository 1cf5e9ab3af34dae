// The context in which AsyncLocalStorage keeps its stores. It is the VM's state, which promises
// carry, and so does every callback that is given to C: see vm_enter_state.
'use strict';

/** @type {(context: unknown, callback: Function, self: unknown, args: unknown[]) => any} */
function callInContext(context, callback, self, args) {
  const outer = core.getState();
  core.setState(context);
  try {
    return Reflect.apply(callback, self, args);
  } finally {
    core.setState(outer);
  }
}

/**
 * For a callback that embedded code keeps and calls by itself.
 * @template {Function} F
 * @param {F} callback
 * @returns {F}
 */
function inThisContext(callback) {
  const context = core.getState();
  if (context === undefined) return callback;
  return /** @type {any} */ (/** @this {unknown} */ function bound(/** @type {unknown[]} */ ...args) {
    return callInContext(context, callback, this, args);
  });
}

module.exports = { callInContext, inThisContext };
