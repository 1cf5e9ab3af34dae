const { Readable, Stream, addAbortSignal, finished } = require('node:stream');
const { inherits } = require('node:util');
const { log, play, say, watch } = require('./_stream_log.cjs');

function source(chunks, later, options) {
  return watch('source', new Readable({
    ...options,
    read(size) {
      log('_read', size);
      later(() => log('push', this.push(chunks.shift() ?? null)));
    },
  }));
}
const now = (work) => work();

play({
  'a source that answers at once': () => void source(['a', 'b'], now, { highWaterMark: 1 }).on('data', say('data')),
  'one that answers later, and is paused'() {
    const stream = source(['a', 'b', 'c'], setImmediate, { objectMode: true, highWaterMark: 2 });
    stream.on('data', say('data')).once('data', () => setImmediate(() => setImmediate(() => stream.resume()), stream.pause()));
  },
  'reads of a size, and unshift'() {
    const stream = source(['abc', 'defg', 'h'], now, { highWaterMark: 2 });
    stream.on('readable', () => {
      for (let chunk; (chunk = stream.read(3));) log(`${chunk}`, stream.readableLength, stream.readableHighWaterMark);
    });
    stream.once('data', (chunk) => stream.unshift(chunk.subarray(2)));
  },
  'a character in two chunks'() {
    source([Buffer.of(0xe2, 0x82), Buffer.of(0xac, 0xe2)], now, { encoding: 'utf8', highWaterMark: 8 }).on('data', say('data'));
  },
  'bad chunks'() {
    source([], now).push(7);
    const stream = source([], now);
    stream.push(null);
    stream.push('late');
    watch('bare', new Readable()).resume();
  },
  'destroyed while it is constructed'() {
    const stream = source([], now, { construct: (done) => setImmediate(done), destroy: (error, done) => done(error, log('_destroy')) });
    finished(stream, say('finished'));
    stream.destroy(new Error('gone'));
  },
  'closed early, and aborted'() {
    finished(source(['a'], now).destroy(), say('finished'));
    const controller = new AbortController();
    addAbortSignal(controller.signal, source([], now));
    controller.abort();
  },
  async 'for await leaves a generator'() {
    async function* numbers() {
      try {
        for (const number of [1, 2, 3]) yield number;
      } finally {
        log('cleaned up');
      }
    }
    for await (const number of watch('numbers', Readable.from(numbers()))) if (log(number) ?? number === 2) break;
  },
  async helpers() {
    const slowly = (n) => new Promise((resolve) => setImmediate(resolve, n * 2, log('start', n)));
    const numbers = () => Readable.from([1, Promise.resolve(2), 3, 4, 5]);
    log(await numbers().map(slowly, { concurrency: 2 }).filter((n) => n !== 4).drop(1).flatMap((n) => [n, n]).take(3).toArray());
    log(await numbers().reduce((a, b) => a + b), await numbers().find((n) => n > 2), await numbers().every((n) => n < 5));
    await numbers().forEach((n) => Promise.reject(new Error(`no ${n}`))).catch(say('caught'));
    const { buffer, json } = require('node:stream/consumers');
    log(await json(Readable.from(['[1,', Buffer.from('2]')])), await buffer(Readable.from(['a', Uint8Array.of(1)])));
  },
  'inherited the old way'() {
    function Old() {
      Stream.call(this);
      this.readable = true;
    }
    function Letters() {
      Readable.call(this, { encoding: 'utf8' });
    }
    inherits(Old, Stream);
    inherits(Letters, Readable);
    const old = new Old();
    old.pipe(process.stdout);
    new Letters().wrap(old).on('data', say('wrapped')).on('end', say('end'));
    old.emit('data', 'old\n');
    old.emit('end');
  },
});
