// Of Node's dns module, lookup alone.
'use strict';

const { sendOrFail } = require('../../host/js/network.js');
const { checkType } = require('./errors.js');

/** @param {string} text 4, 6, or 0 for a name */
const familyOf = (text) => (/^\d{1,3}(\.\d{1,3}){3}$/.test(text) ? 4 : /^[\da-f:.]*:[\da-f:.]*$/i.test(text) ? 6 : 0);

/** @type {(hostname: string, code?: string) => Error} */
const notFound = (hostname, code = 'ENOTFOUND') =>
  Object.assign(new Error(`getaddrinfo ${code} ${hostname}`), { code, syscall: 'getaddrinfo', hostname });

/** @type {(hostname: string, options: any, callback?: any) => void} */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  checkType(hostname, 'string', 'hostname');
  checkType(callback, 'function', 'callback');
  const wanted = Number(`${(typeof options === 'number' ? options : options?.family) ?? 0}`.replace('IPv', ''));
  /** @param {string[]} addresses */
  const answer = (addresses) => {
    const all = addresses.map((address) => ({ address, family: familyOf(address) }));
    if (options?.all) callback(null, all);
    else callback(null, all[0].address, all[0].family);
  };
  if (familyOf(hostname)) return core.nodeNextTick([answer, undefined, [hostname]]);
  return void sendOrFail({ method: '', url: hostname }, (/** @type {any} */ outcome) => {
    if (outcome instanceof Error) {
      const { code } = /** @type {any} */ (outcome);
      return callback(code === 'ERR_ACCESS_DENIED' ? outcome : notFound(hostname, code));
    }
    const addresses = core.decodeUtf8(outcome.bytes).split('\n').filter((one) => !wanted || familyOf(one) === wanted);
    return addresses.length ? answer(addresses) : callback(notFound(hostname));
  });
}

const promises = {
  /** @type {(hostname: string, options?: any) => Promise<unknown>} */
  lookup: (hostname, options) => new Promise((resolve, reject) => {
    lookup(hostname, options, (/** @type {unknown} */ error, /** @type {unknown} */ address, /** @type {number} */ family) =>
      (error ? reject(error) : resolve(options?.all ? address : { address, family })));
  }),
};
Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), { value: promises.lookup });

module.exports = { lookup, promises };
