// The natives of http_messages.c and requests.c.

interface Core {
  /** For the responses to requests with that method, or with none for requests. */
  nodeNewHttpParser(largestHead: number, method?: string): object;
  /** Events, each a number and then its values. Empty bytes are the end of the stream. */
  nodeParseHttp(parser: object, bytes: Uint8Array): any[];
  /** The connection's next request goes to its handler. Gives its number in the trace. */
  nodeRequestStarts(connection: number, method: string, path: string): number;
  nodeRequestAnswered(connection: number, request: number, status: number, bodyStart: string): void;
}
