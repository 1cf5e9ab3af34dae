// node:http and node:https.
'use strict';

const { unavailable } = require('./errors.js');
const { Agent } = require('./http/agent.js');
const { ClientRequest, readArguments } = require('./http/client.js');
const { validateHeaderName, validateHeaderValue } = require('./http/fields.js');
const { IncomingMessage } = require('./http/incoming.js');
const { METHODS, STATUS_CODES } = require('./http/names.js');
const { OutgoingMessage } = require('./http/outgoing.js');
const { LARGEST_HEAD } = require('./http/reader.js');
const { ServerResponse } = require('./http/response.js');
const { Server } = require('./http/server.js');

/** @type {(Class: any) => any} Node's may be called without `new`. */
const callable = (Class) => new Proxy(Class, { apply: (_class, _self, args) => new Class(...args) });

/** @param {any} AgentClass */
function clientWith(AgentClass) {
  const client = {
    Agent: callable(AgentClass),
    globalAgent: new AgentClass({ keepAlive: true, timeout: 5000 }),
    request(/** @type {unknown[]} */ ...args) {
      const [options, callback] = readArguments(args);
      return new ClientRequest({ _defaultAgent: client.globalAgent, ...options }, callback);
    },
    get: (/** @type {unknown[]} */ ...args) => client.request(...args).end(),
  };
  return client;
}

const http = Object.assign(clientWith(Agent), {
  ClientRequest, IncomingMessage, METHODS, OutgoingMessage, STATUS_CODES, ServerResponse, validateHeaderName, validateHeaderValue,
  Server: callable(Server),
  createServer: (/** @type {any} */ options, /** @type {any} */ handler) => new Server(options, handler),
  maxHeaderSize: LARGEST_HEAD,
});

const https = Object.assign(clientWith(class extends Agent {
  constructor(options = {}) {
    super({ defaultPort: 443, protocol: 'https:', ...options });
  }
}), {
  createServer() {
    const error = unavailable('An https server');
    error.message += '. Use http.createServer, whose requests go through the loop in the same way';
    throw error;
  },
});

module.exports = { http, https };
