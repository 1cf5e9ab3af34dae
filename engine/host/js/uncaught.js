// Writes an error that nothing caught to the trace.
'use strict';

/**
 * What a console would show, even of a value whose getters throw.
 * @param {any} error
 * @returns {string}
 */
function describe(error) {
  try {
    if (error instanceof Error) return error.message ? `${error.name}: ${error.message}` : error.name;
    return typeof error === 'string' ? error : require('./inspect.js').inspect(error);
  } catch {
    return 'a value that cannot be printed';
  }
}

/**
 * @param {string} message
 * @param {Origin} origin
 * @param {boolean} [needsNode]
 */
function writeUncaught(message, [file, line, , , stack], needsNode = false) {
  core.writeUncaught(needsNode, message, file, line, stack);
}

module.exports = { describe, writeUncaught };
