// How a socket connects. It can reach the page's own servers, and nothing else.
'use strict';

const { checkType, coded, unavailable } = require('../errors.js');
const { addressError, checkPort, isIP, isThisMachine, readArguments } = require('./addresses.js');

/** @type {(host: string, port: number) => string} */
const outOfReach = (host, port) =>
  `net.connect cannot reach ${host}:${port}. In loopscope a socket connects only to the script's own servers. ` +
  'fetch and http can reach others, with --allow-net.';

/** @type {(socket: any, address: string, port: number, shown: unknown) => void} */
function call(socket, address, port, shown) {
  socket.emit('connectionAttempt', address, port, isIP(address));
  if (!socket.connecting) return;
  if (!core.netIsOwnPort(port)) core.warn(outOfReach(address, port));
  const [id, localPort] = core.netConnect(port, shown);
  const local = address.includes(':') ? '::1' : '127.0.0.1';
  socket._attach(id, [local, localPort], [address, port], (/** @type {NetFailure | undefined} */ failure) => {
    socket.connecting = false;
    if (failure) {
      const error = addressError(failure, 'connect', address, port);
      socket.emit('connectionAttemptFailed', address, port, isIP(address), error);
      socket.destroy(error);
      return;
    }
    socket._unrefTimer();
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  });
}

/** @type {(socket: any, args: any[]) => void} */
function dial(socket, args) {
  const [options, callback] = readArguments(args);
  if (options.path) throw unavailable('A Unix domain socket');
  if (options.onread) throw unavailable("A socket's onread option");
  if (options.port === undefined) {
    throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
  }
  const host = options.host || 'localhost';
  checkType(host, 'string', 'options.host');
  const port = checkPort(options.port, 'Port');
  if (callback) socket.once('connect', callback);
  if (socket.destroyed) socket._undestroy();
  socket._unrefTimer();
  socket.connecting = true;

  /** @type {(error: unknown, address: string) => void} */
  const connectTo = (error, address) => {
    if (!socket.connecting) return;
    if (error) socket.destroy(error);
    else call(socket, address, port, callback);
  };
  if (socket._id) {
    core.nodeNextTick([connectTo, undefined, addressError(['EISCONN', -106], 'connect', host, port)]);
  } else if (!isThisMachine(host)) {
    core.nodeNextTick([connectTo, undefined, coded(Error, 'ERR_ACCESS_DENIED', outOfReach(host, port))]);
  } else if (isIP(host)) {
    core.nodeNextTick([connectTo, undefined, null, host]);
  } else {
    require('../dns.js').lookup('localhost', options.family, (/** @type {unknown} */ error, /** @type {string} */ address) => {
      socket.emit('lookup', error, address, isIP(address), host);
      connectTo(error, address);
    });
  }
}

module.exports = { dial };
