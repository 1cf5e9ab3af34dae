// An import() that reads no file settles within the same drain, after the loader's own microtasks.
async function count(label, promise) {
  let isSettled = false;
  promise.catch((error) => (label += ` ${error.code}`));
  promise.then(() => (isSettled = true), () => (isSettled = true));
  let ticks = 0;
  for (; !isSettled && ticks < 100; ticks++) await null;
  console.log(label, isSettled ? ticks : 'needs the loop');
  await promise.catch(() => {});
}
(async () => {
  await count('built in', import('node:path'));
  await count('again', import('path'));
  await count('missing', import('./_missing.mjs'));
  await count('a new file', import('./_config.mjs'));
  await count('again', import('./_config.mjs'));
})();
