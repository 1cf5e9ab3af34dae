// Prints "NAME MS" for a million of each way to ask for the time.
const questions = { 'new-date': () => new Date(), 'date-now': () => Date.now(), 'performance-now': () => performance.now() };
for (const [name, ask] of Object.entries(questions)) {
  const start = performance.now();
  for (let i = 0; i < 1e6; i++) ask();
  console.log(name, performance.now() - start);
}
console.log('end');
