// A fast source and a slow disk.
const { source, disk } = require("./io.cjs");

// It pauses and resumes by itself.
source.pipe(disk);
