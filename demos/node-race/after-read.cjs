const fs = require("node:fs");

fs.readFile(__filename, function read() {
  setTimeout(function timeout() {
    console.log("timeout");
  }, 0);

  setImmediate(function immediate() {
    console.log("immediate");
  });
});
