console.log("doors");

setTimeout(function encore() {
  console.log("encore");
}, 0);

Promise.resolve().then(function band() {
  console.log("band");
});

queueMicrotask(function singer() {
  console.log("singer");
});

console.log("tickets");
