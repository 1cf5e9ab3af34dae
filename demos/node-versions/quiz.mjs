setTimeout(function timeout() {
  console.log("timeout");
}, 0);

setImmediate(function immediate() {
  console.log("immediate");
});

// By now the timer's millisecond is over, so this is no race.
const end = performance.now() + 3;
while (performance.now() < end);
console.log("script");
