// zlib's builds compress differently, so no compressed size is printed.
const { Readable, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const { promisify } = require('node:util');
const zlib = require('node:zlib');

const text = 'all work and no play '.repeat(2000);
const failure = (error) => console.log(error.name, error.code, error.errno, error.message);

function attempt(work) {
  try {
    console.log(`${work()}`);
  } catch (error) {
    failure(error);
  }
}

async function main() {
  for (const [there, back] of [['gzip', 'gunzip'], ['deflate', 'inflate'], ['deflateRaw', 'inflateRaw'], ['gzip', 'unzip'], ['deflate', 'unzip']]) {
    const [now, later] = [zlib[`${there}Sync`](text), await promisify(zlib[there])(text, { level: 1 })];
    console.log(there, back, now.length < 1000, `${await promisify(zlib[back])(now)}` === text, `${zlib[`${back}Sync`](later)}` === text);
  }

  const packed = zlib.gzipSync(text);
  attempt(() => zlib.gunzipSync(Buffer.concat([zlib.gzipSync('one '), zlib.gzipSync('two'), Buffer.alloc(3)])));
  attempt(() => zlib.gunzipSync('not gzip'));
  attempt(() => zlib.gunzipSync(packed.subarray(0, 20)));
  attempt(() => zlib.gunzipSync(packed, { maxOutputLength: 100 }));
  attempt(() => zlib.gzipSync(5));
  attempt(() => zlib.gzipSync('', { windowBits: 8 }));
  for (const { buffer, engine } of [zlib.gunzipSync(packed, { info: true }), await promisify(zlib.gunzip)(packed, { info: true })]) {
    console.log(buffer.length, engine instanceof zlib.Gunzip, engine.bytesWritten === packed.length);
  }
  attempt(() => zlib.gzipSync('', { level: 10 }));
  await promisify(zlib.gunzip)(packed, { maxOutputLength: 100 }).catch(failure);
  await promisify(zlib.inflate)('not deflate').catch(failure);

  // Each trip to the pool gives one chunk.
  const order = [];
  const gunzip = zlib.createGunzip();
  for (const name of ['data', 'finish', 'end', 'close']) gunzip.on(name, (chunk) => order.push(chunk?.length ?? name));
  gunzip.end(packed);
  process.nextTick(() => order.push('tick'));
  await new Promise((resolve) => gunzip.on('close', resolve));
  console.log(order.join(' '), gunzip.bytesWritten === packed.length);

  const gzip = zlib.createGzip();
  gzip.write('so far');
  await new Promise((resolve) => gzip.flush(resolve));
  attempt(() => zlib.gunzipSync(gzip.read(), { finishFlush: zlib.constants.Z_SYNC_FLUSH }));

  // A reader that is behind stops the trips.
  const expanding = zlib.createGunzip();
  let [most, total] = [0, 0];
  await pipeline(Readable.from([zlib.gzipSync(Buffer.alloc(1e6))]), expanding, new Writable({
    write(chunk, _encoding, done) {
      most = Math.max(most, expanding.readableLength);
      total += chunk.length;
      setTimeout(done, 1);
    },
  }));
  console.log(total, most < 1e5);
}
main();
