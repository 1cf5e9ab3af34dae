// A fast source and a slow disk.
const { source, disk } = require("./io.cjs");

source.on("data", (chunk) => {
  // false means "full". Nobody looks.
  disk.write(chunk);
});
source.on("end", () => disk.end());
