// fetch's way to a server of the script's own: as any other client, with the headers that Node's fetch sends.
'use strict';

const { URL } = require('../../../host/js/url.js');
const { Buffer } = require('../buffer.js');
const { Agent } = require('./agent.js');
const { ClientRequest, urlToHttpOptions } = require('./client.js');
const { fieldsOf } = require('./fields.js');
const { isOwn } = require('./route.js');

/**
 * @typedef {import('../../../host/js/network.js').Asked} Asked
 * @typedef {import('../../../host/js/network.js').Reply} Reply
 */

const USUAL_HEADERS = {
  'accept': '*/*', 'accept-language': '*', 'sec-fetch-mode': 'cors', 'user-agent': 'node', 'accept-encoding': 'gzip, deflate',
};
const DECODERS = { 'gzip': 'gunzipSync', 'x-gzip': 'gunzipSync', 'deflate': 'inflateSync' };
const agent = new Agent({ keepAlive: true });

/** @type {(error: any) => Error} */
const causeOf = (error) => (error.code === 'ECONNRESET' && !error.syscall
  ? Object.assign(new Error('other side closed'), { name: 'SocketError', code: 'UND_ERR_SOCKET' })
  : error);

/** @type {(response: any) => Promise<Uint8Array>} */
function bodyOf(response) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  const body = new Promise((resolve, reject) => {
    const fail = (/** @type {Error} */ error) => reject(new TypeError('terminated', { cause: causeOf(error) }));
    response.on('data', (/** @type {Uint8Array} */ chunk) => chunks.push(chunk)).on('error', fail).on('end', () => {
      const decoder = chunks.length && DECODERS[response.headers['content-encoding']];
      try {
        resolve(new Uint8Array(decoder ? require('../zlib.js')[decoder](Buffer.concat(chunks)) : Buffer.concat(chunks)));
      } catch (error) {
        fail(error);
      }
    });
  });
  // Nobody has to read a body.
  body.catch(() => {});
  return body;
}

/** @type {NonNullable<Asked['shortcut']>} */
function fetchFromOwnServer({ url, method, headers = [], body, redirected }, done) {
  const address = new URL(url);
  const options = urlToHttpOptions(address);
  if (!isOwn(options.protocol, options.hostname, options.port ?? 80)) return null;
  const given = Object.fromEntries(headers);
  const length = body || /^(POST|PUT|PATCH)$/.test(method) ? { 'content-length': body?.length ?? 0 } : {};
  const sent = { host: address.host, connection: 'keep-alive', ...given, ...USUAL_HEADERS, ...given, ...length };
  const request = new ClientRequest({ ...options, method, headers: sent, agent }, function answerFetch(/** @type {any} */ response) {
    const { statusCode: status, statusMessage: statusText, rawHeaders } = response;
    const parts = { status, statusText, headers: fieldsOf(rawHeaders), bytes: new Uint8Array(), laterBytes: bodyOf(response) };
    done({ ...parts, url: url.replace(/#.*/s, ''), redirected });
  });
  request.on('error', (/** @type {Error} */ error) => request.res || done(causeOf(error))).end(body?.length ? body : undefined);
  return () => void request.destroy();
}

module.exports = { fetchFromOwnServer };
