const { PassThrough, Readable, Transform, Writable, pipeline, promises } = require('node:stream');
const { log, play, say, watch } = require('./_stream_log.cjs');

const letters = (text) => watch('source', Readable.from([...text]));
const sink = (name, later = setImmediate) => watch(name, new Writable({
  objectMode: true,
  highWaterMark: 1,
  write: (chunk, _encoding, done) => later(() => done(chunk === '!' ? new Error('full') : null), log(name, chunk)),
}));
const upper = () => watch('upper', new Transform({
  objectMode: true,
  highWaterMark: 1,
  transform: (chunk, _encoding, done) => done(null, chunk.toUpperCase()),
  flush: (done) => done(null, '.'),
}));

play({
  'the slower of two destinations sets the pace'() {
    const source = letters('ab');
    source.pipe(sink('slow'));
    source.pipe(sink('quick', process.nextTick));
  },
  'unpipe frees the other'() {
    const [source, stuck] = [letters('ab'), sink('stuck', () => {})];
    source.pipe(stuck);
    source.pipe(sink('other'));
    setImmediate(() => setImmediate(() => source.unpipe(stuck)));
  },
  'a pipe leaves standard output open': () => void Readable.from(['one\n', 'two\n']).pipe(process.stdout),
  'through a transform': () => void pipeline(letters('ab'), upper(), sink('sink'), say('done')),
  'a failure destroys every stage': () => void pipeline(letters('a!bcdefgh'), upper(), sink('sink'), say('done')),
  async functions() {
    async function* twice(chunks) {
      for await (const chunk of chunks) yield chunk + chunk;
    }
    log(await promises.pipeline(['a', 'b'], twice, upper(), (chunks) => chunks.toArray()));
    await promises.pipeline(letters('ab'), twice, sink('sink'));
  },
  async 'into a hash'() {
    const hash = require('node:crypto').createHash('md5');
    await promises.pipeline(letters('ab'), hash);
    log(hash.read().toString('hex'), hash.digest('base64'));
  },
  async aborted() {
    const controller = new AbortController();
    setImmediate(() => controller.abort());
    await promises.pipeline(new PassThrough(), sink('sink'), { signal: controller.signal }).catch(say('caught'));
  },
  'bad stages'() {
    for (const stages of [[letters('a')], [() => 1, sink('sink')], [['a'], () => 1]]) {
      try {
        pipeline(...stages, log);
      } catch (error) {
        log(error.code, error.message);
      }
    }
  },
});
