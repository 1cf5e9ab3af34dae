// The first line of output takes Node over a millisecond, which decides the race.
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
console.log('script');
