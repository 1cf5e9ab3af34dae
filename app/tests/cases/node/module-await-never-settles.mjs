// With nothing left to end a top-level await, Node leaves with status 13.
process.on('beforeExit', (code) => console.log('beforeExit', code));
process.on('exit', () => console.log('exit', process.exitCode));
setTimeout(() => console.log('timer'), 5);
await new Promise(() => {});
console.log('never');
