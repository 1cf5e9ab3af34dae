// process.exit does not unwind, and only the low byte of its code is the status.
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', (code) => console.log('exit', code));
Promise.resolve().then(() => console.log('microtask'));
try {
  process.exit(300);
} finally {
  console.log('finally');
}
