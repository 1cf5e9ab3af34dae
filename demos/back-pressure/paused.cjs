// A fast source and a slow disk.
const { source, disk } = require("./io.cjs");

source.on("data", (chunk) => {
  // false means "full".
  if (!disk.write(chunk)) source.pause();
});
disk.on("drain", () => source.resume());
source.on("end", () => disk.end());
