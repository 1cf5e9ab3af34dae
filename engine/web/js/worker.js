// https://html.spec.whatwg.org/multipage/workers.html: the Worker object, and both ends of its mail.
'use strict';

const { errors, defineInterfaces, toDictionary, toEnum, domError } = require('../../host/js/idl.js');
const { lazySerializables, pack, unpack, discard } = require('../../host/js/clone.js');
const { Event, EventTarget, defineEventHandlers, dispatchTrusted, shownAs } = require('./events.js');
const { MessageChannel, fireMessage, transferOf } = require('./messaging.js');
const { readScript, urlOf } = require('./modules.js');
// A message may hold a Blob, which is made by its name.
const { URL } = require('./blob.js');

lazySerializables.load = () => require('./canvas/offscreen.js');

/** @type {(reason: string, origin: Origin) => void} */
function reportFailure(reason, origin) {
  require('../../host/js/uncaught.js').writeUncaught(`The worker did not start: ${reason}`, origin);
}

/**
 * This thread's end of the connection to another. A port that is sent through it stays here, and
 * passes its messages on to a twin on the other side.
 */
class Link {
  /**
   * @param {number | null} worker null for the parent
   * @param {object} target where messages are fired
   */
  constructor(worker, target) {
    this.worker = worker;
    this.target = target;
    this.isOpen = true;
    /** @type {Map<number, any>} */
    this.relays = new Map();
    this.portsSent = 0;
  }

  /** @param {any} letter */
  send(letter) {
    if (!this.isOpen || !core.sendMail(this.worker, core.serialize(letter))) discard(letter.message);
  }

  /** @type {(value: unknown, transfer: unknown[], port?: number) => void} */
  post(value, transfer, port) {
    const [message, ports] = pack(value, transfer);
    const ids = ports.map((/** @type {unknown} */ sent) => {
      // The two sides number their ports in opposite directions.
      const id = ++this.portsSent * (this.worker === null ? -1 : 1);
      this.relay(id, sent);
      return id;
    });
    this.send({ message, ids, port });
  }

  /** @type {(id: number, port: any) => void} */
  relay(id, port) {
    this.relays.set(id, port);
    port.onmessage = (/** @type {any} */ event) => this.post(event.data, event.ports, id);
  }

  /** @param {any} letter */
  open({ message, ids, port, error }) {
    if (error && !error.hasStarted) {
      reportFailure(error.message.replace(/^Uncaught /, ''), error.origin);
      dispatchTrusted(this.target, new Event('error'));
      return;
    }
    if (error) {
      const { fireError, reportException } = require('./error_events.js');
      if (fireError(this.target, error.message, error.origin, null)) reportException(null, error.origin, error.message);
      return;
    }
    const ports = ids.map((/** @type {number} */ id) => {
      const { port1, port2 } = new MessageChannel();
      this.relay(id, port1);
      return port2;
    });
    const data = unpack(message, ports);
    if (port) this.relays.get(port).postMessage(data, ports);
    else fireMessage(this.target, [data, ports]);
  }
}

/** @type {Map<number | null, Link>} */
const links = new Map();

/** @type {(worker: number | null, target: object) => Link} */
function connect(worker, target) {
  const link = new Link(worker, target);
  links.set(worker, link);
  return link;
}

/** @type {Hooks['mail']} */
function receiveMail(sender, bytes) {
  const link = links.get(sender);
  const take = () => {
    const letter = core.deserialize(bytes);
    if (link?.isOpen) link.open(letter);
    else discard(letter.message);
  };
  if (link?.isOpen) core.queueTask('message', take, shownAs(link.target, 'message'));
  else take();
}

/** @param {unknown} value */
function toScriptUrl(value) {
  const url = `${value}`;
  if (URL.canParse(url, urlOf(''))) return url;
  throw domError(`The URL '${url}' is invalid.`, 'SyntaxError');
}

class Worker extends EventTarget {
  /** It stays closed if the worker does not start. */
  #link = Object.assign(new Link(null, this), { isOpen: false });

  /**
   * @param {unknown} url
   * @param {unknown} [options]
   */
  constructor(url, options = undefined) {
    super();
    if (arguments.length === 0) throw errors.missing('Worker', 'URL');
    const { credentials = 'same-origin', name = '', type = 'classic' } = toDictionary(options, 'options');
    toEnum(credentials, 'credentials', ['omit', 'same-origin', 'include']);
    const isModule = toEnum(type, 'type', ['classic', 'module']) === 'module';
    const address = toScriptUrl(url);
    let path;
    try {
      [path] = readScript(address);
    } catch (error) {
      reportFailure(error.message, core.originOf(error));
      core.queueTask('event', () => dispatchTrusted(this, new Event('error')), 'error');
      return;
    }
    this.#link = connect(core.startWorker(path, `${name}`, isModule), this);
  }

  /** @type {(message: unknown, options?: unknown) => void} */
  postMessage(message, options = undefined) {
    if (arguments.length === 0) throw errors.missing('postMessage', 'message');
    this.#link.post(message, transferOf(options));
  }

  terminate() {
    this.#link.isOpen = false;
    if (this.#link.worker !== null) core.terminateWorker(this.#link.worker);
  }
}
defineEventHandlers(Worker.prototype, ['message', 'messageerror', 'error']);
defineInterfaces(Worker);

module.exports = { Worker, toScriptUrl, connect, receiveMail };
