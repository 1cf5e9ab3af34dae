// When an import() runs its module and settles: that depends on how deep the graph is.
let ticks = 0;
async function count(specifier) {
  let outcome;
  import(specifier).then(() => (outcome = 'fulfilled'), (error) => (outcome = error.name));
  for (ticks = 0; !outcome && ticks < 100; ticks++) await null;
  console.log(specifier, outcome, ticks);
}
globalThis.say = (text) => console.log(text, 'after', ticks);
(async () => {
  for (const name of ['top', 'top', 'leaf', 'bad-name', 'bad-syntax', 'throws']) await count(`./_graph/${name}.mjs`);
})();
