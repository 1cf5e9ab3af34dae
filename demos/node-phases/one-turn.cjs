const fs = require("node:fs");

fs.readFile(__filename, function read() {
  console.log("poll: the file is read");

  setTimeout(function timer() {
    console.log("timers: the next turn");
  });

  const { port1 } = new MessageChannel();
  port1.on("close", function closed() {
    console.log("close: a port is shut");
  });
  port1.close();

  setImmediate(function immediate() {
    console.log("check: an immediate");
  });
});

console.log("script: before the loop");
