// V8's Error.prepareStackTrace, by which packages find out who has called them.
'use strict';

/** What a line of a stack tells. It knows neither the call's `this` nor its function. */
class CallSite {
  #text;
  #parts;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
    this.#parts = /^(?:(?:async )?(.*?) \()?(.*):(\d+):(\d+)\)?\s*$/.exec(text) ?? [];
  }

  getFunctionName() { return this.#parts[1] || null; }
  getFileName() { return this.#parts[2] ?? null; }
  getScriptNameOrSourceURL() { return this.getFileName(); }
  getLineNumber() { return Number(this.#parts[3]) || null; }
  getColumnNumber() { return Number(this.#parts[4]) || null; }
  getThis() {}
  getFunction() {}
  getEvalOrigin() {}
  getTypeName() { return null; }
  getMethodName() { return null; }
  isAsync() { return this.#text.startsWith('async '); }
  isConstructor() { return false; }
  isEval() { return false; }
  isNative() { return false; }
  isToplevel() { return true; }
  toString() { return this.#text; }
}

let isPreparing = false;

/** @type {(error: object, frames: string[]) => unknown} */
function prepare(error, frames) {
  isPreparing = true;
  try {
    return /** @type {any} */ (Error).prepareStackTrace(error, frames.map((frame) => new CallSite(frame)));
  } finally {
    isPreparing = false;
  }
}

module.exports = { isPreparing: () => isPreparing, prepare };
