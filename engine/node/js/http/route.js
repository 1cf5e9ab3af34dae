// Which way a request goes: over a socket to the script's own server, or through the app to any other.
'use strict';

const { isThisMachine } = require('../net/addresses.js');
const net = require('../net/index.js');
const { soon } = require('../stream/common.js');

/** @type {(protocol: string, host: string, port: number | string) => boolean} */
const isOwn = (protocol, host, port) => protocol === 'http:' && isThisMachine(host) && core.netIsOwnPort(Number(port));

/** @type {(protocol: string, options: any, done?: Function) => any} Gives the socket, or passes it to `done`. */
function connect(protocol, options, done) {
  const { host, port } = options;
  if (isOwn(protocol, host, port)) return net.createConnection(options);
  if (!done || !isThisMachine(host)) return new (require('./relay.js').Relay)(protocol, options);
  // In Node a request may come a line before the `listen` that it is meant for.
  const chooseRoute = () => done(null, connect(protocol, options));
  return soon(chooseRoute);
}

module.exports = { connect, isOwn };
