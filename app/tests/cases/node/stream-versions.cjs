// What Node 20's streams do otherwise.
const { PassThrough, Readable, Writable, getDefaultHighWaterMark, pipeline } = require('node:stream');
const { log, play, say, watch } = require('./_stream_log.cjs');

process.on('uncaughtException', say('uncaught'));
play({
  'the default mark': () => log(getDefaultHighWaterMark(false)),
  'a destroyed stream is paused': () => log(watch('stream', new PassThrough()).destroy().pause().isPaused()),
  'write throws inside a pipe': () => void Readable.from([1]).pipe(watch('bytes', new Writable({ write() {} }))),
  'a failure in a pipeline'() {
    const source = new Readable({ read() {}, destroy: (error, done) => setImmediate(done, error) });
    pipeline(watch('source', source), watch('sink', new PassThrough()), say('done')).destroy(new Error('failed'));
  },
});
