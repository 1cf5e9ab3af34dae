// Turns a connection's bytes into IncomingMessages.
'use strict';

const { make } = require('../buffer.js');

/** As in http_messages.c. */
const [BEGIN, HEAD, BODY, END, REST] = [0, 1, 2, 3, 4];
const LARGEST_HEAD = 16 * 1024;
const MOST_HEADERS = 1000;
const NOTHING = new Uint8Array();

/** Node's parser has its own words for these. */
const REASONS = {
  HPE_CLOSED_CONNECTION: 'Data after `Connection: close`',
  HPE_CR_EXPECTED: 'Missing expected CR after header value',
  HPE_HEADER_OVERFLOW: 'Header overflow',
  HPE_INVALID_CHUNK_SIZE: 'Invalid character in chunk size',
  HPE_INVALID_CONSTANT: 'Expected HTTP/, RTSP/ or ICE/',
  HPE_INVALID_CONTENT_LENGTH: 'Invalid character in Content-Length',
  HPE_INVALID_EOF_STATE: 'Invalid EOF state',
  HPE_INVALID_HEADER_TOKEN: 'Invalid header token',
  HPE_INVALID_METHOD: 'Invalid method encountered',
  HPE_INVALID_URL: 'Invalid char in url path',
  HPE_INVALID_VERSION: 'Invalid HTTP version',
};

/** @type {(code: string, description: string, bytesParsed: number, rawPacket: Uint8Array) => Error} */
function parseError(code, description, bytesParsed, rawPacket) {
  const reason = REASONS[code] ?? description;
  const error = new Error(rawPacket.length ? `Parse Error: ${reason}` : 'Parse Error');
  return Object.assign(error, { bytesParsed, code, reason }, rawPacket.length && { rawPacket });
}

/**
 * @typedef {object} Side a server's or a client's end of a connection
 * @property {any} socket
 * @property {() => void} [onBegin] A message's first byte has come.
 * @property {() => any} newMessage
 * @property {(message: any, isLasting: boolean) => void} onMessage Its head has come. `isLasting` is of the connection.
 * @property {(error: Error) => void} onFault
 * @property {(message: any, rest: Uint8Array) => void} onUpgrade From `rest` on, the bytes are another protocol's.
 */

class Reader {
  /** @type {any} The newest message. */
  message = null;
  /** When the message that is on its way began, or null between two. */
  began = /** @type {number | null} */ (core.now());
  hasHead = false;
  #side;
  #parser;
  #mostHeaders;
  /** A listener has thrown, and the rest of that read is lost. */
  #hasThrown = false;

  /**
   * @param {Side} side
   * @param {{maxHeaderSize?: number, maxHeadersCount?: number | null}} limits
   * @param {string} [method] of the request, if this reads its responses
   */
  constructor(side, { maxHeaderSize, maxHeadersCount }, method) {
    this.#side = side;
    this.#parser = core.nodeNewHttpParser(maxHeaderSize || LARGEST_HEAD, method);
    this.#mostHeaders = (maxHeadersCount ?? MOST_HEADERS) || Infinity;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {boolean} [isDirect] The loop itself has called, so that Node would drain its queues after each part of a body.
   */
  read(bytes, isDirect = false) {
    if (this.#hasThrown) return this.#side.onFault(parseError('HPE_JS_EXCEPTION', 'JS Exception', 0, make(bytes)));
    let isThrough = false;
    try {
      this.#deliver(core.nodeParseHttp(this.#parser, bytes), bytes, isDirect);
      isThrough = true;
    } finally {
      this.#hasThrown ||= !isThrough;
    }
    return undefined;
  }

  /** @type {(events: any[], bytes: Uint8Array, isDirect: boolean) => void} */
  #deliver(events, bytes, isDirect) {
    /** @type {Uint8Array} */
    let rest = NOTHING;
    const context = core.getState();
    for (let at = 0; at < events.length;) {
      const event = events[at++];
      if (event === BEGIN) {
        this.began = core.now();
        this.hasHead = false;
        this.#side.onBegin?.();
      } else if (event === HEAD) {
        // What a handler has entered with `enterWith` is not for the next request.
        core.setState(context);
        this.#start(events, at);
        at += 6;
      } else if (event === BODY) {
        this.#pass(make(bytes.buffer, bytes.byteOffset + events[at], events[at + 1] - events[at]));
        at += 2;
        if (isDirect) core.drainQueues();
      } else if (event === END) {
        this.#complete(events[at++]);
      } else if (event === REST) {
        rest = bytes.subarray(events[at++]);
      } else {
        this.#side.onFault(parseError(events[at], events[at + 1], events[at + 2], make(bytes)));
        return;
      }
    }
    if (this.message?.upgrade && this.message.complete && bytes.length) this.#side.onUpgrade(this.message, make(rest));
    else if (rest.length) this.read(rest, isDirect);
  }

  /** The other end has no more to send, which ends a body that has no length. */
  finish() {
    if (!this.#hasThrown) this.read(NOTHING);
  }

  /** @type {(events: any[], at: number) => void} */
  #start(events, at) {
    const message = this.#side.newMessage();
    const lines = events[at].split('\n');
    const first = lines.shift();
    if (typeof events[at + 1] === 'string') {
      message.method = events[at + 1];
      message.url = first;
    } else {
      message.statusCode = events[at + 1];
      message.statusMessage = first;
    }
    if (lines.length > 2 * this.#mostHeaders) lines.length = 2 * this.#mostHeaders;
    message.rawHeaders = lines;
    const major = (message.httpVersionMajor = events[at + 2]);
    const minor = (message.httpVersionMinor = events[at + 3]);
    message.httpVersion = major === 1 && minor === 1 ? '1.1' : `${major}.${minor}`;
    message.upgrade = events[at + 5];
    this.message = message;
    this.hasHead = true;
    this.#side.onMessage(message, events[at + 4]);
  }

  /** @param {Uint8Array} chunk */
  #pass(chunk) {
    if (!this.message._dumped && !this.message.push(chunk)) this.#side.socket.pause();
  }

  /** @param {string | null} trailers */
  #complete(trailers) {
    const { message } = this;
    this.began = null;
    message.complete = true;
    if (trailers) message._setTrailers(trailers.split('\n').slice(1));
    message.push(null);
    readOn(this.#side.socket);
  }
}

/** @param {any} socket Not while a server holds it back, because its responses are piling up. */
function readOn(socket) {
  if (socket.readable && !socket._paused) socket.resume();
}

module.exports = { LARGEST_HEAD, Reader, readOn };
