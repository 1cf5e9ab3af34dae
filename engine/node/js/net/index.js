// node:net.
'use strict';

const { isIP, isIPv4, isIPv6, readArguments } = require('./addresses.js');
const { Server } = require('./server.js');
const { Socket } = require('./socket.js');

/** @param {any[]} args */
function connect(...args) {
  const [options] = readArguments(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...args);
}

/** @type {(options?: any, listener?: Function) => Server} */
const createServer = (options, listener) => new Server(options, listener);

module.exports = { Server, Socket, Stream: Socket, connect, createConnection: connect, createServer, isIP, isIPv4, isIPv6 };
