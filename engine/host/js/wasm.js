// WebAssembly's functions that return promises. SpiderMonkey's own would settle whenever one of its
// threads was done, which the virtual clock could not repeat.
// https://webassembly.github.io/spec/js-api/#webassembly-namespace
'use strict';

const { Module, Instance } = /** @type {any} */ (globalThis).WebAssembly;

/** @param {any} source */
function copyOf(source) {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  if (source instanceof ArrayBuffer) return source.slice(0);
  throw new TypeError('WebAssembly: Argument 0 must be a buffer source');
}

/**
 * DEVIATION: the standard compiles in parallel. Here the task that settles the promise does it.
 * @param {unknown} source
 * @param {(module: object) => unknown} use
 */
function compileThen(source, use) {
  return new Promise((resolve, reject) => {
    const bytes = copyOf(source);
    const settle = () => {
      try {
        resolve(use(new Module(bytes)));
      } catch (error) {
        reject(error);
      }
    };
    core.queueTask('event', () => core.asScript(settle), 'WebAssembly');
  });
}

/** @param {unknown} imports */
const withInstance = (imports) => (/** @type {object} */ module) => ({ module, instance: new Instance(module, imports) });

/** @param {unknown} bytes */
const compile = (bytes) => compileThen(bytes, (module) => module);

/** @type {(source: unknown, imports?: unknown) => Promise<unknown>} */
function instantiate(source, imports) {
  if (!(source instanceof Module)) return compileThen(source, withInstance(imports));
  // DEVIATION: the standard instantiates in a task. V8 does it at once, and only Node 20's promise waits.
  return new Promise((resolve) => {
    const instance = new Instance(source, imports);
    if (core.nodeTraits?.instantiatesInTask) core.queueTask('event', () => resolve(instance), 'WebAssembly');
    else resolve(instance);
  });
}

/**
 * https://webassembly.github.io/spec/web-api/#compile-a-potential-webassembly-response
 * @param {any} response
 */
function bytesOf(response) {
  const { Response } = /** @type {any} */ (globalThis);
  if (!Response || !(response instanceof Response)) throw new TypeError('WebAssembly: Argument 0 must be a Response');
  if (!response.ok) throw new TypeError('WebAssembly: HTTP status code is not ok');
  if (response.headers.get('content-type')?.trim().toLowerCase() !== 'application/wasm') {
    throw new TypeError("WebAssembly: Incorrect response MIME type. Expected 'application/wasm'.");
  }
  return response.arrayBuffer();
}

/** @type {(source: unknown, use: (bytes: ArrayBuffer) => unknown) => Promise<unknown>} */
const streaming = (source, use) => Promise.resolve(source).then((response) => bytesOf(response)).then(use);

/** @param {unknown} source */
const compileStreaming = (source) => streaming(source, compile);

/** @type {(source: unknown, imports?: unknown) => Promise<unknown>} */
const instantiateStreaming = (source, imports) => streaming(source, (bytes) => instantiate(bytes, imports));

module.exports = { compile, instantiate, compileStreaming, instantiateStreaming };
