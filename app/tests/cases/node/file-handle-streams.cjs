// A handle and the streams over it close the file once between them, whichever is first.
const fs = require('fs');

const open = () => fs.promises.open(__filename);
const WAYS = {
  async 'lines, then close'(handle) {
    for await (const line of handle.readLines()) if (line.startsWith('//')) console.log(line.slice(0, 11));
  },
  async 'a break, then close'(handle) {
    for await (const _ of handle.readLines({ highWaterMark: 100 })) break;
  },
  'as the option fd': (handle) => fs.createReadStream(null, { fd: handle }).toArray(),
  async 'kept open'(handle) {
    await handle.createReadStream({ autoClose: false }).toArray();
    console.log((await handle.stat()).isFile());
  },
  async 'closed first'(handle) {
    const stream = handle.createReadStream();
    await handle.close();
    await stream.toArray().catch((error) => console.log(error.code));
  },
  async 'closed during a read'(handle) {
    const reading = handle.readFile('utf8').then((text) => console.log(text.slice(0, 11)));
    await handle.close();
    console.log('closed');
    await reading;
  },
  async 'a read comes through a promise'(handle) {
    await new Promise((resolve) => handle.createReadStream().on('close', resolve).on('data', () => {
      process.nextTick(console.log, 'tick');
      queueMicrotask(() => console.log('microtask'));
    }));
  },
};

(async () => {
  for (const [name, use] of Object.entries(WAYS)) {
    const handle = await open();
    await use(handle);
    await handle.close();
    console.log(name, handle.fd);
  }
})();
