// What waits at one end of a channel. It outlives its MessagePort when that is transferred.
'use strict';

/** @typedef {[data: unknown, ports: any[]] | null} Message null says that the other end has closed */

const mail = () => require('./mailboxes.js');

class End {
  /** @type {End | null} if it is on this thread and neither has a mailbox */
  other = null;
  /** @type {(() => void) | null} tells its port of messages; null while it travels in one */
  wake = null;
  /** From when either end first goes to another thread, the messages of both wait in mailboxes. */
  mailbox = 0;
  /** @type {Message[]} */
  #messages = [];
  #taken = 0;
  #hasRef = false;
  /** @type {any} */
  #expectation = null;

  get count() {
    return this.mailbox ? core.nodePeekInMailbox(this.mailbox)[0] : this.#messages.length - this.#taken;
  }

  /** Whether all that is left is the news that the other end has closed. */
  get isAtClose() {
    return this.mailbox ? core.nodePeekInMailbox(this.mailbox)[1] === mail().CLOSED : this.#messages[this.#taken] === null;
  }

  /** @param {Message} message */
  receive(message) {
    this.#messages.push(message);
    this.wake?.();
  }

  /** @returns {Message} the first, which must exist */
  take() {
    if (this.mailbox) {
      const letter = /** @type {Letter} */ (core.nodeTakeLetter(this.mailbox));
      return letter[0] === mail().CLOSED ? null : mail().open(letter);
    }
    const message = this.#messages[this.#taken];
    if (2 * ++this.#taken >= this.#messages.length) {
      this.#messages = this.#taken === this.#messages.length ? [] : this.#messages.slice(this.#taken);
      this.#taken = 0;
    }
    return message;
  }

  /** @param {boolean} hasRef */
  setRef(hasRef) {
    this.#hasRef = hasRef;
    this.#expectation?.set(hasRef);
  }

  /** @param {number} mailbox */
  use(mailbox) {
    this.mailbox = mailbox;
    this.other = null;
    this.#expectation = new (mail().Expectation)();
    this.#expectation.set(this.#hasRef);
    mail().listen(mailbox, () => this.wake?.());
  }

  /** For its way to another thread: gives the mailbox, with all its messages. */
  leave() {
    if (!this.mailbox) this.#moveToMailboxes();
    mail().letGo(this.mailbox);
    return this.mailbox;
  }

  #moveToMailboxes() {
    const { other } = this;
    this.use(core.nodeNewMailboxes());
    other?.use(this.mailbox ^ 1);
    for (const end of other ? [this, other] : [this]) {
      for (const message of end.#messages.splice(end.#taken)) {
        if (message) mail().send(end.mailbox, mail().MESSAGE, ...message);
      }
    }
    if (!other) mail().close(this.mailbox ^ 1);
  }

  /** Tells the other end, and returns the messages of this thread that will now never be read. */
  destroy() {
    const { other } = this;
    this.other = this.wake = null;
    this.setRef(false);
    if (this.mailbox) mail().close(this.mailbox);
    if (other) other.other = null;
    other?.receive(null);
    return this.#messages.splice(this.#taken);
  }
}

module.exports = { End };
