// A warning is an event in a later tick.
const EventEmitter = require('node:events');

process.on('warning', ({ name, code, message }) => console.log(name, code, message));
process.emitWarning('plain');
process.emitWarning('typed', { type: 'CustomWarning', code: 'C1' });
clearTimeout(setTimeout(() => {}, 2 ** 31));
const emitter = new EventEmitter().setMaxListeners(1);
for (let i = 0; i < 3; i++) emitter.on('job', () => {});
const old = require('node:util').deprecate(() => {}, 'use something else', 'D1');
old();
old();
Promise.resolve().then(() => console.log('microtask'));
process.stdout.write('end of script\n', () => console.log('written'));
