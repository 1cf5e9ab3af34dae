// Addresses and ports, and the errors that name them.
'use strict';

const { coded, inspect, wrongType } = require('../errors.js');

const BYTE = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4 = new RegExp(`^${BYTE}(?:\\.${BYTE}){3}$`);

/** @param {any} text */
const isIPv4 = (text) => IPV4.test(text);

/** @param {any} text */
function isIPv6(text) {
  const bare = `${text}`.replace(/%[\w.:-]+$/, '');
  const halves = bare.replace(/(?<=:)[\d.]+$/, (tail) => (isIPv4(tail) ? '0:0' : tail)).split('::');
  const groups = halves.flatMap((half) => (half ? half.split(':') : []));
  const isComplete = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return isComplete && groups.every((group) => /^[\da-f]{1,4}$/i.test(group));
}

/** @param {any} text */
const isIP = (text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0);

/** @param {string} host */
const isAnyAddress = (host) => host === '::' || host === '0.0.0.0';

/** @param {string} host a name or an address */
const isThisMachine = (host) =>
  host.toLowerCase() === 'localhost' || host === '::1' || isAnyAddress(host) ||
  (/^(::ffff:)?127\./.test(host) && isIP(host) !== 0);

/** @type {(address: string, port: number) => {address: string, family: string, port: number}} */
const endpoint = (address, port) => ({ address, family: address.includes(':') ? 'IPv6' : 'IPv4', port });

/** @type {(port: any, name: string) => number} */
function checkPort(port, name) {
  if (typeof port !== 'number' && typeof port !== 'string') throw wrongType('options.port', 'one of type number or string', port);
  const number = `${port}`.trim() ? Number(port) : NaN;
  if (Number.isInteger(number) && number >= 0 && number <= 0xffff) return number;
  const message = `${name} should be >= 0 and < 65536. Received type ${typeof port} (${inspect(port)}).`;
  throw coded(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

/** @type {(failure: NetFailure, syscall: string) => Error} */
const systemError = ([code, errno], syscall) => Object.assign(new Error(`${syscall} ${code}`), { errno, code, syscall });

/** @type {(failure: NetFailure, syscall: string, address: string, port: number) => Error} */
function addressError([code, errno, reason], syscall, address, port) {
  const message = `${syscall} ${code}${reason ? `: ${reason}` : ''} ${address}${port ? `:${port}` : ''}`;
  const kind = reason ? { code, errno } : { errno, code };
  return Object.assign(new Error(message), kind, { syscall, address }, port ? { port } : {});
}

/**
 * The options and the callback of `connect` or `listen`, in whichever form they were given.
 * @param {any[]} args
 * @returns {[any, Function | undefined]}
 */
function readArguments(args) {
  const [first, host] = args;
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first }, callback];
  return [{ port: typeof first === 'function' ? undefined : first, host: typeof host === 'string' ? host : undefined }, callback];
}

module.exports = {
  addressError,
  checkPort,
  endpoint,
  isAnyAddress,
  isIP,
  isIPv4,
  isIPv6,
  isThisMachine,
  readArguments,
  systemError,
};
