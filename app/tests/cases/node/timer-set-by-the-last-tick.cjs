// The last timer's tick sets timers and blocks. Node 20 runs the first in that phase, and 24 in the next turn.
function busy(ms) {
  for (const end = performance.now() + ms; performance.now() < end;);
}
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => {
    setTimeout(() => console.log('first timer'));
    busy(3);
    setTimeout(() => console.log('second timer'), 20);
  });
});
