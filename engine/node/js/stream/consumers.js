// node:stream/consumers.
'use strict';

const { Buffer, make } = require('../buffer.js');
const { StringDecoder } = require('../string_decoder.js');
const { asBuffer } = require('./common.js');

/** @param {AsyncIterable<any>} stream */
async function partsOf(stream) {
  const parts = [];
  for await (const chunk of stream) parts.push(ArrayBuffer.isView(chunk) ? asBuffer(chunk) : make(chunk instanceof ArrayBuffer ? chunk : `${chunk}`));
  return parts;
}

/** @param {AsyncIterable<any>} stream Node reads the parts back from a Blob: a microtask after each, and one between any two. */
async function arrayBuffer(stream) {
  const parts = await partsOf(stream);
  let pauses = 2 * parts.length - 1;
  return new Promise(function readParts(resolve) {
    if (pauses-- > 0) core.queueJob('microtask', () => readParts(resolve), 'arrayBuffer');
    else resolve(Buffer.concat(parts).buffer);
  });
}

/** @param {AsyncIterable<any>} stream */
async function text(stream) {
  const decoder = new StringDecoder();
  let whole = '';
  for await (const chunk of stream) whole += decoder.write(chunk);
  return (whole + decoder.end()).replace(/^\ufeff/, '');
}

/** @type {Record<string, (stream: AsyncIterable<any>) => Promise<unknown>>} */
module.exports = {
  arrayBuffer,
  buffer: async (stream) => make(await arrayBuffer(stream)),
  bytes: async (stream) => new Uint8Array(await arrayBuffer(stream)),
  json: async (stream) => JSON.parse(await text(stream)),
  text,
};
