// The natives of workers.c, mailboxes.c and atomics.c.

/** Its kind, its parcel or an exit status, and the mailboxes of the ports that it carries. */
type Letter = [kind: number, content: number, enclosed: number[]];

interface Hooks {
  becomeWorker(threadId: number, orders: number, reports: number): void;
  lettersCame(mailbox: number): void;
}

interface Core {
  /** Gives its threadId. */
  nodeStartWorker(label: string, orders: number, reports: number): number;
  nodeStopWorker(threadId: number): void;
  /** See node_loop_set_peers. */
  nodeSetPeers(count: number): void;
  nodeMainIsPolled(): void;

  /** Gives one of a pair. */
  nodeNewMailboxes(): number;
  nodeClaimMailbox(mailbox: number, isMine: boolean): void;
  nodeSendLetter(mailbox: number, kind: number, parcel: number, enclosed?: Uint32Array): void;
  nodePeekInMailbox(mailbox: number): [count: number, kindOfFirst: number | undefined];
  nodeTakeLetter(mailbox: number): Letter | undefined;
  nodeCloseMailbox(mailbox: number): void;

  /** Undefined unless the view has shared memory at that byte. */
  nodeWait(view: object, offset: number, expected: Int32Array | BigInt64Array, ms: number): string | undefined;
  nodeNotify(view: object, offset: number, most: number): number;
}
