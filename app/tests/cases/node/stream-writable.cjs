const { Duplex, Writable, finished } = require('node:stream');
const { log, play, say, watch } = require('./_stream_log.cjs');

function sink(later, options) {
  return watch('sink', new Writable({
    write(chunk, encoding, done) {
      log('_write', `${chunk}`, encoding);
      later(() => done(`${chunk}` === 'bad' ? new Error('bad') : null));
    },
    ...options,
  }));
}
const now = (work) => work();

play({
  'full, and drained'() {
    const stream = sink(setImmediate, { highWaterMark: 3 });
    for (const chunk of ['ab', 'cd']) log(stream.write(chunk, say(`wrote ${chunk}`)), stream.writableLength, stream.writableNeedDrain);
    stream.once('drain', () => stream.end('e', say('ended')));
  },
  'writes with one callback share a tick'() {
    const stream = sink(now);
    const shared = say('shared');
    stream.write('a', shared);
    process.nextTick(say('between'));
    stream.write('b', shared);
    stream.write('c', say('own'));
    stream.end();
  },
  'objects take a tick that bytes do not'() {
    for (const objectMode of [true, false]) {
      const stream = new Writable({ objectMode, write: (_chunk, _encoding, done) => done() });
      stream.end('a', say(`objectMode ${objectMode}`));
    }
  },
  'cork, writev and final'() {
    const stream = sink(now, {
      decodeStrings: false,
      writev: (list, done) => setImmediate(done, log('_writev', list.map(({ chunk }) => chunk))),
      final: (done) => queueMicrotask(done, log('_final')),
    });
    stream.cork();
    stream.write('a', say('a'));
    stream.write('b');
    log(stream.writableCorked, stream.writableLength);
    stream.end('c');
  },
  'a failed write'() {
    const stream = sink(setImmediate);
    finished(stream, say('finished'));
    stream.write('bad', say('first'));
    stream.write('next', say('second'));
    stream.end(say('ended'));
  },
  'too late'() {
    sink(now).end().write('a', say('after end'));
    sink(now).destroy().write('a', say('after destroy'));
    sink((done) => done(done())).write('twice');
  },
  'bad arguments'() {
    const mistakes = [() => sink(now).write(null), () => sink(now).write(1), () => sink(now).write('a', 'utf9'),
      () => sink(now, { highWaterMark: -1 }), () => new Writable().write('a'), () => finished({}, log)];
    for (const mistake of mistakes) {
      try {
        mistake();
      } catch (error) {
        log(error.name, error.code, error.message);
      }
    }
  },
  'a duplex that cannot be half open'() {
    const stream = watch('duplex', new Duplex({ allowHalfOpen: false, read() {}, write() {} }));
    log(stream instanceof Writable);
    stream.resume().push(null);
  },
  'standard output'() {
    log(process.stdout instanceof Writable, process.stdout.writable);
    process.stdout.cork();
    process.stdout.write('held\n');
    console.log('behind it');
    const { writableLength } = process.stdout;
    process.stdout.uncork();
    log(writableLength);
  },
});
