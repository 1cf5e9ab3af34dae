// https://html.spec.whatwg.org/multipage/workers.html: the Worker object, and both ends of its mail.
'use strict';

const { tagClasses } = require('../../host/js/globals.js');
const { Event, EventTarget, defineEventHandlers, dispatchTrusted, shownAs } = require('../../host/js/events.js');
const { TRANSFER, pack, unpack } = require('../../host/js/clone.js');
const { MessageChannel, fireMessage } = require('./messaging.js');
const { readScript } = require('./modules.js');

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

  /** @param {object} letter */
  send(letter) {
    if (this.isOpen) core.sendMail(this.worker, core.serialize(letter));
  }

  /** @type {(value: unknown, options: unknown, port?: number) => void} */
  post(value, options, port) {
    const message = pack(value, options, (/** @type {any} */ sent) => {
      // The two sides number their ports in opposite directions.
      const id = ++this.portsSent * (this.worker === null ? -1 : 1);
      this.relay(id, sent[TRANSFER]());
      return id;
    });
    this.send({ message, port });
  }

  /** @type {(id: number, port: any) => void} */
  relay(id, port) {
    this.relays.set(id, port);
    port.onmessage = (/** @type {any} */ event) => this.post(event.data, event.ports, id);
  }

  /** @param {any} letter */
  open({ message, port, error }) {
    if (error) {
      const { fireError, reportException } = require('./error_events.js');
      if (fireError(this.target, error.message, error.origin, null)) reportException(null, error.origin, error.message);
      return;
    }
    const opened = unpack(message, (/** @type {number} */ id) => {
      const { port1, port2 } = new MessageChannel();
      this.relay(id, port1);
      return port2;
    });
    if (port) this.relays.get(port).postMessage(...opened);
    else fireMessage(this.target, opened);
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
  if (!link?.isOpen) return;
  core.queueTask('message', () => link.isOpen && link.open(core.deserialize(bytes)), shownAs(link.target, 'message'));
}

class Worker extends EventTarget {
  /** @type {Link | undefined} */
  #link;

  /**
   * @param {unknown} url
   * @param {{name?: string, type?: string}} options
   */
  constructor(url, { name = '', type = 'classic' } = {}) {
    super();
    let path;
    try {
      [path] = readScript(`${url}`);
    } catch (error) {
      const origin = core.originOf(error);
      require('../../host/js/uncaught.js').writeUncaught(`The worker did not start: ${error.message}`, origin);
      core.queueTask('event', () => dispatchTrusted(this, new Event('error')), 'error');
      return;
    }
    this.#link = connect(core.startWorker(path, `${name}`, type === 'module'), this);
  }

  /** @type {(message: unknown, options?: unknown) => void} */
  postMessage(message, options = undefined) { this.#link?.post(message, options); }

  terminate() {
    if (this.#link?.worker == null) return;
    this.#link.isOpen = false;
    core.terminateWorker(this.#link.worker);
  }
}
defineEventHandlers(Worker.prototype, ['message', 'messageerror', 'error']);
tagClasses(Worker);

module.exports = { Worker, connect, receiveMail };
