// Letters between threads: see engine/node/mailboxes.h.
'use strict';

const { pack, unpack } = require('../../host/js/clone.js');

/** The kinds of letter. A port gets only CLOSED and MESSAGE. C sends the first two. */
const KINDS = { CLOSED: 0, EXIT: 1, MESSAGE: 2, START: 3, ONLINE: 4, ERROR: 5, OUTPUT: 6, MORE_OUTPUT: 7 };

/** @type {Map<number, () => void>} */
const listeners = new Map();
core.hooks.lettersCame = (mailbox) => listeners.get(mailbox)?.();

/** @type {(mailbox: number, listener: () => void) => void} It is called outside any job. */
function listen(mailbox, listener) {
  listeners.set(mailbox, listener);
  core.nodeClaimMailbox(mailbox, true);
}

/** @param {number} mailbox one that is to travel */
function letGo(mailbox) {
  listeners.delete(mailbox);
  core.nodeClaimMailbox(mailbox, false);
}

/** @param {number} mailbox */
function close(mailbox) {
  listeners.delete(mailbox);
  core.nodeCloseMailbox(mailbox);
}

/** @type {(mailbox: number, kind: number, value?: unknown, transfer?: unknown[], source?: object) => void} */
function send(mailbox, kind, value, transfer = [], source = undefined) {
  const [packed, ports] = pack(value, transfer, source);
  const enclosed = ports.length ? Uint32Array.from(ports, require('./channel.js').mailboxOf) : undefined;
  core.nodeSendLetter(mailbox, kind, packed.parcel ?? core.makeParcel(packed, []), enclosed);
}

/** @type {(letter: Letter) => [data: any, ports: any[]]} Once for each letter that JavaScript sent. */
function open([, parcel, enclosed]) {
  const ports = enclosed.map((mailbox) => require('./channel.js').portFor(mailbox));
  return [unpack({ parcel }, ports), ports];
}

let peers = 0;

/** Keeps the loop alive for what another thread may send. */
class Expectation {
  #isOn = false;

  /** @param {boolean} isOn */
  set(isOn) {
    if (isOn !== this.#isOn) core.nodeSetPeers((peers += isOn ? 1 : -1));
    this.#isOn = isOn;
  }
}

module.exports = { ...KINDS, Expectation, close, letGo, listen, open, send };
