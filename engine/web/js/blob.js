// Blobs and their URLs, which snippets use to make a worker without a second file.
'use strict';

const { defineInterfaces } = require('../../host/js/idl.js');
const { serializables } = require('../../host/js/clone.js');
const { URL, URLSearchParams } = require('../../host/js/url.js');

/** @type {(part: any) => Uint8Array} The bytes of a blob, a buffer, a view or a string. */
let bytesOf;

class Blob {
  #bytes;
  #type;

  static {
    bytesOf = (part) => {
      if (part instanceof Blob) return part.#bytes;
      if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
      return new Uint8Array(part instanceof ArrayBuffer ? part : core.encodeUtf8(`${part}`));
    };
  }

  /**
   * @param {Iterable<unknown>} parts
   * @param {{type?: string}} options
   */
  constructor(parts = [], { type = '' } = {}) {
    const pieces = [...parts].map(bytesOf);
    this.#bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    pieces.reduce((offset, piece) => (this.#bytes.set(piece, offset), offset + piece.length), 0);
    this.#type = `${type}`.toLowerCase();
  }

  get size() { return this.#bytes.length; }
  get type() { return this.#type; }

  /** @type {(start?: number, end?: number, type?: string) => Blob} */
  slice(start, end, type) { return new Blob([this.#bytes.subarray(start, end)], { type }); }
  text() { return readLater('Blob.text', () => core.decodeUtf8(this.#bytes)); }
  arrayBuffer() { return readLater('Blob.arrayBuffer', () => this.#bytes.slice().buffer); }
}
defineInterfaces(Blob);
serializables.Blob = {
  describe: (/** @type {unknown} */ value) => (value instanceof Blob ? { bytes: bytesOf(value), mediaType: value.type } : undefined),
  revive: (/** @type {any} */ { bytes, mediaType }) => new Blob([bytes], { type: mediaType }),
};

/**
 * Reading a body takes a task, even when its bytes are at hand.
 * @type {(name: string, read: () => unknown) => Promise<any>}
 */
function readLater(name, read) {
  return new Promise((resolve, reject) => {
    core.queueTask('io', () => {
      try {
        resolve(read());
      } catch (error) {
        reject(error);
      }
    }, name);
  });
}

/** @type {Map<string, Blob>} */
const blobsByUrl = new Map();
let lastUrl = 0;

Object.assign(URL, {
  /** @param {Blob} blob */
  createObjectURL(blob) {
    if (!(blob instanceof Blob)) throw new TypeError('URL.createObjectURL needs a Blob.');
    const url = `blob:null/${++lastUrl}`;
    blobsByUrl.set(url, blob);
    return url;
  },
  /** @param {string} url */
  revokeObjectURL(url) { blobsByUrl.delete(url); },
});

/** @param {string} url */
function readDataUrl(url) {
  const data = require('../../host/js/data_url.js').decodeDataUrl(url);
  return data && new Blob([data.bytes], { type: data.type });
}

/** @type {(url: string) => Blob | undefined} What a blob: or data: URL holds; undefined for any other. */
const blobAt = (url) => readDataUrl(url) ?? blobsByUrl.get(url.replace(/#.*/, ''));

module.exports = { Blob, URL, URLSearchParams, bytesOf, blobAt, readLater };
