// https://webidl.spec.whatwg.org/#idl-DOMException
'use strict';

/** @type {Record<string, number>} */
const LEGACY_CODES = {
  IndexSizeError: 1, HierarchyRequestError: 3, InvalidCharacterError: 5, NotFoundError: 8,
  NotSupportedError: 9, InvalidStateError: 11, SyntaxError: 12, InvalidAccessError: 15,
  SecurityError: 18, NetworkError: 19, AbortError: 20, QuotaExceededError: 22, TimeoutError: 23,
  DataCloneError: 25,
};

class DOMException extends Error {
  #name;

  /**
   * @param {unknown} [message]
   * @param {any} [name] or, in Node, options with a name
   */
  constructor(message = '', name = 'Error') {
    super(`${message}`);
    this.#name = `${name?.name ?? name}`;
  }

  get name() { return #name in this ? this.#name : 'Error'; }
  get code() { return LEGACY_CODES[this.name] ?? 0; }
}
require('./globals.js').tagClasses(DOMException);

module.exports = { DOMException };
