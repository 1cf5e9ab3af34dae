// await-loop for SpiderMonkey's shell, which skips its queue for an await that has it to itself.
// Two functions that take turns make every await a job, as it is in loopscope.
const N = 6000000;
const start = performance.now();
async function half() {
  for (let i = 0; i < N / 2; i++) await i;
}
Promise.all([half(), half()]).then(() => {
  console.log("await-pair " + Math.round(N * 1000 / (performance.now() - start)) + " awaits/s");
});
