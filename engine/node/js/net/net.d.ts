// The natives of engine/node/net. A socket is known by its id, until netClose.

/** An error's code, libuv's number for it, and its reason. */
type NetFailure = [code: string, errno: number, reason?: string];
/**
 * Hears a SocketEvent of loop/node_sockets.h. An accept brings the new socket and its client's
 * port, and a read its bytes.
 */
type NetListener = (kind: number, failure: NetFailure | undefined, value: any, clientPort: number) => void;

interface Core {
  /** The jobs of these two are shown at the line of `shown`. */
  netListen(port: number, speaksHttp: boolean, shown: unknown): [id: number, port: number, isReachable: boolean] | NetFailure;
  netConnect(port: number, shown: unknown): [id: number, port: number];
  /** A port stays the script's own when its server closes. */
  netIsOwnPort(port: number): boolean;
  netSetListener(id: number, listener: NetListener): void;
  netShowReadsAs(id: number, shown: Function | string): void;
  netSetReading(id: number, isReading: boolean): void;
  netSetRef(id: number, hasRef: boolean): void;
  /** The number of bytes, which is negative if they could not all be sent yet. Text is sent as UTF-8. */
  netWrite(id: number, data: string | Uint8Array, isText: boolean): number | NetFailure;
  netUnsent(id: number): number;
  netShutDown(id: number): void;
  netClose(id: number, resets: boolean): void;
  /** Once `net` has loaded: what getActiveResourcesInfo calls those that keep the loop alive. */
  openSockets?(): string[];
}
