const fs = require('node:fs');
const readline = require('node:readline');
const { PassThrough, Readable } = require('node:stream');
const { StringDecoder } = require('node:string_decoder');
const { log, play, say } = require('./_stream_log.cjs');

play({
  'line ends across chunks'() {
    const input = Readable.from(['one\r', '\ntw', 'o\n\nthree\r', Buffer.of(0xe2, 0x82), Buffer.of(0xac)]);
    readline.createInterface({ input, crlfDelay: Infinity }).on('line', say('line')).on('pause', say('pause')).on('close', say('close'));
  },
  async 'a file, with for await'() {
    const lines = [];
    for await (const line of readline.createInterface({ input: fs.createReadStream(__filename, { highWaterMark: 500 }) })) lines.push(line);
    console.log(`${lines.join('\n')}\n` === fs.readFileSync(__filename, 'utf8'));
    for await (const line of (await fs.promises.open(__filename)).readLines()) if (console.log(line) ?? true) break;
  },
  async 'a slow reader pauses the input'() {
    const input = Readable.from(['x\n'.repeat(1500), 'y\n']);
    let count = 0;
    const lines = readline.createInterface({ input }).on('pause', () => log('pause', count)).on('resume', () => log('resume', count));
    for await (const line of lines) count += line.length;
    log(count);
  },
  async questions() {
    const input = new PassThrough();
    const reader = readline.promises.createInterface({ input, output: process.stdout });
    reader.on('line', say('line'));
    setImmediate(() => input.write('yes\nmore\n'));
    log(await reader.question('Well? '));
    reader.close();
    await reader.question('Again? ').catch(say('caught'));
  },
  'StringDecoder keeps characters whole'() {
    for (const encoding of ['utf8', 'utf16le', 'base64', 'hex']) {
      const decoder = new StringDecoder(encoding);
      const bytes = Buffer.from('é😀', encoding === 'utf16le' ? encoding : 'utf8');
      const parts = [[0, 1], [1, 4], [4, 6]].map((range) => decoder.write(bytes.subarray(...range)));
      log(JSON.stringify([...parts, decoder.end(bytes.subarray(0, 1))]));
    }
  },
});
