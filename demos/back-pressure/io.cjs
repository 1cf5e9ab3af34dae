const { Readable, Writable } = require("node:stream");

const MB = 1024 * 1024;
let left = 40;
let most = 0;

// A fast source: 1 MB every 25 ms.
const source = new Readable({
  read() {
    setTimeout(function arrived() {
      source.push(left-- ? Buffer.alloc(MB) : null);
    }, 25);
  },
});

// A slow destination: 1 MB every 100 ms.
const disk = new Writable({
  highWaterMark: 3 * MB,
  write(chunk, encoding, done) {
    const held = (source.readableLength + disk.writableLength) / MB;
    most = Math.max(most, held);
    console.log(`${held} MB`.padStart(5), "█".repeat(Math.ceil(held / 2)));
    setTimeout(function saved() {
      done();
    }, 100);
  },
});
disk.on("finish", () => console.log(`at most ${most} MB waited`));

module.exports = { source, disk };
