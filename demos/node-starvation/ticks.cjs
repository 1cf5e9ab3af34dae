const fs = require("node:fs");

let ready = false;
fs.readFile(__filename, function read() {
  ready = true;
});

function ask() {
  if (ready) console.log("the file is here");
  else process.nextTick(ask);
}

console.log("waiting for the file");
ask();
