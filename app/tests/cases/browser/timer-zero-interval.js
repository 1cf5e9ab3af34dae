// An interval of 0 has no 1 ms floor, and is back in line before its callback runs.
let runs = 0;
const interval = setInterval(() => {
  const run = ++runs;
  console.log('interval', run);
  setTimeout(() => console.log('timer from run', run));
  if (run === 3) clearInterval(interval);
});
setTimeout(() => console.log('timer'));
scheduler.postTask(() => console.log('task'));
