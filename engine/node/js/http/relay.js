// Stands in for a socket to another host, which a page cannot have. It reads the request that is written to it, has the app
// carry that out, and gives the answer back as bytes.
// DEVIATION: the request leaves when it is whole, the response comes whole, and the connection does not last.
'use strict';

const { sendOrFail } = require('../../../host/js/network.js');
const { URL } = require('../../../host/js/url.js');
const { Buffer } = require('../buffer.js');
const { Duplex } = require('../stream/duplex.js');
const timers = require('../timers.js');
const { bracketed } = require('./client.js');
const { fieldsOf } = require('./fields.js');
const { Reader } = require('./reader.js');

/** @param {import('../../../host/js/network.js').Reply} reply */
function bytesOf({ status, statusText, headers, bytes }, hasBody = true) {
  const lines = headers.filter(([name]) => /^[!-~]+$/.test(name)).map(([name, value]) => `${name}: ${value}\r\n`);
  const head = `HTTP/1.1 ${status} ${statusText}\r\n${lines.join('')}\r\n`;
  const isChunked = hasBody && lines.some((line) => /^transfer-encoding:.*chunked/i.test(line));
  const parts = !isChunked ? [bytes] : bytes.length ? [`${bytes.length.toString(16)}\r\n`, bytes, '\r\n0\r\n\r\n'] : ['0\r\n\r\n'];
  return Buffer.concat([head, ...parts].map((part) => Buffer.from(part)));
}

class Relay extends Duplex {
  timeout = 0;
  #origin;
  #reader;
  #hasBegun = false;
  /** @type {Uint8Array[]} */
  #body = [];
  /** @type {(() => void) | undefined} */
  #abort;
  /** @type {unknown} */
  #timer;

  /**
   * @param {string} protocol
   * @param {any} options
   */
  constructor(protocol, { host, port, timeout }) {
    super({ allowHalfOpen: false });
    this.#origin = `${protocol}//${bracketed(host)}:${port}`;
    this.#reader = new Reader({
      socket: {},
      newMessage: () => ({ push: (/** @type {any} */ chunk) => (chunk ? this.#body.push(chunk) : this.#send()), _setTrailers() {} }),
      onMessage: () => this._httpMessage.getHeader('expect') && this.push('HTTP/1.1 100 Continue\r\n\r\n'),
      onFault: (error) => this.destroy(error),
      onUpgrade() {},
    }, { maxHeaderSize: Number.MAX_SAFE_INTEGER, maxHeadersCount: 0 });
    if (timeout) this.setTimeout(timeout);
  }

  /** @param {number} ms */
  setTimeout(ms) {
    const emitTimeout = () => this.emit('timeout');
    timers.clearTimeout(this.#timer);
    this.timeout = ms;
    if (ms && !this.destroyed) this.#timer = timers.setTimeout(emitTimeout, ms).unref();
    return this;
  }

  ref() { return this; }
  unref() { return this; }
  setNoDelay() { return this; }
  setKeepAlive() { return this; }
  _read() {}

  /** @type {(bytes: any, encoding: string, done: Function) => void} */
  _write(bytes, _encoding, done) {
    // The parser need not know the method, which the request can tell.
    const unread = this.#hasBegun ? bytes : Buffer.concat([Buffer.from('PUT / HTTP/1.1\r'), bytes.subarray(bytes.indexOf('\n'))]);
    this.#hasBegun = true;
    if (unread.length && !this.#abort) this.#reader.read(unread);
    done();
  }

  #send() {
    const request = this._httpMessage;
    const { method, path } = request;
    const url = new URL(`${this.#origin}/${path.replace(/^\//, '')}`);
    const headers = fieldsOf(this.#reader.message.rawHeaders);
    const asked = { url: url.href, method, headers, body: Buffer.concat(this.#body), redirect: 'manual', isRaw: true };
    this.#abort = sendOrFail(asked, (/** @type {any} */ outcome) => {
      if (outcome instanceof Error) return void this.destroy(systemError(outcome, url));
      timers.clearTimeout(this.#timer);
      request.shouldKeepAlive = false;
      this.push(bytesOf(outcome, method !== 'HEAD' && outcome.status !== 204 && outcome.status !== 304));
      return void this.push(null);
    });
  }

  /** @type {(error: unknown, done: Function) => void} */
  _destroy(error, done) {
    this.#abort?.();
    timers.clearTimeout(this.#timer);
    done(error);
  }
}

/** @type {(failure: any, url: any) => Error} A failure of network.js, in Node's words where it has some. */
function systemError({ code, message }, { hostname, port: written, protocol }) {
  const port = Number(written) || (protocol === 'https:' ? 443 : 80);
  if (code === 'ENOTFOUND') return Object.assign(new Error(`getaddrinfo ${code} ${hostname}`), { code, syscall: 'getaddrinfo', hostname });
  if (code !== 'ECONNREFUSED') return Object.assign(new Error(message), { code });
  return Object.assign(new Error(`connect ${code} ${hostname}:${port}`), { code, syscall: 'connect', address: hostname, port });
}

module.exports = { Relay, systemError };
