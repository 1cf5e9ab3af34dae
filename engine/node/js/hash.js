// What createHash and createHmac return. It is a stream too, which emits the digest at its end.
'use strict';

const { Buffer, make } = require('./buffer.js');
const { coded } = require('./errors.js');
const { Transform } = require('./stream/duplex.js');

const finalized = () => coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');

class Hash extends Transform {
  #native;
  #bytesOf;
  /** @type {ArrayBuffer | null} */
  #sum = null;
  #wasDigested = false;

  /**
   * @param {object} native from nodeBeginHash
   * @param {(data: unknown, name: string, encoding?: string) => Uint8Array} bytesOf
   */
  constructor(native, bytesOf) {
    super();
    this.#native = native;
    this.#bytesOf = bytesOf;
  }

  #end() {
    return make((this.#sum ??= core.nodeEndHash(this.#native)).slice(0));
  }

  update(/** @type {unknown} */ data, encoding = 'utf8') {
    if (this.#sum) throw finalized();
    core.nodeUpdateHash(this.#native, this.#bytesOf(data, 'data', encoding));
    return this;
  }

  /** @param {unknown} [encoding] */
  digest(encoding) {
    if (this.#wasDigested && !(this instanceof Hmac)) throw finalized();
    const sum = this.#wasDigested ? Buffer.alloc(0) : this.#end();
    this.#wasDigested = true;
    return Buffer.isEncoding(encoding) ? sum.toString(encoding) : sum;
  }

  /** @type {(chunk: Uint8Array, encoding: unknown, done: Function) => void} */
  _transform(chunk, _encoding, done) {
    this.update(chunk);
    done();
  }

  /** @param {Function} done `digest` can still be called afterwards. */
  _flush(done) {
    done(null, this.#end());
  }
}

class Hmac extends Hash {}

module.exports = { Hash, Hmac };
