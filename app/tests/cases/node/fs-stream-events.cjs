// A read stream's events, with the ticks and microtasks between them.
const stream = require('node:fs').createReadStream(`${__dirname}/_notes.txt`, { highWaterMark: 4, encoding: 'utf8' });
for (const name of ['open', 'ready', 'resume', 'data', 'end', 'close']) {
  stream.on(name, (chunk) => {
    console.log(name, name === 'data' ? [chunk] : '');
    Promise.resolve().then(() => console.log('  microtask'));
    process.nextTick(() => console.log('  tick'));
  });
}
