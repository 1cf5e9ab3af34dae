// One async function awaiting a plain value.
const N = 6000000;
(async () => {
  const start = performance.now();
  for (let i = 0; i < N; i++) await i;
  console.log("await-loop " + Math.round(N * 1000 / (performance.now() - start)) + " awaits/s");
})();
