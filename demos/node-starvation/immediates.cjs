const fs = require("node:fs");

let ready = false;
fs.readFile(__filename, function read() {
  ready = true;
});

function poll() {
  if (ready) console.log("the file is here");
  else setImmediate(poll);
}

console.log("waiting for the file");
poll();
