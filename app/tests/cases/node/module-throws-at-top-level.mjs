// A module's exception is a rejection, so its ticks and microtasks come first.
process.on('uncaughtException', (error, origin) => console.log(error.message, origin));
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
setImmediate(() => console.log('immediate'));
throw new Error('thrown');
