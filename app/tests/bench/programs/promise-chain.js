// Each promise reaction queues the next one.
const N = 6000000;
let left = N;
const start = performance.now();
function step() {
  if (--left > 0) Promise.resolve().then(step);
  else console.log("promise-chain " + Math.round(N * 1000 / (performance.now() - start)) + " jobs/s");
}
Promise.resolve().then(step);
