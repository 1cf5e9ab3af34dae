// A rejection ends the process before an immediate could handle it. A tick is in time.
process.on('exit', (code) => console.log('exit', code));
process.on('uncaughtExceptionMonitor', (error, origin) => console.log(error.code, origin));
const early = Promise.reject('early');
const late = Promise.reject('late');
process.nextTick(() => early.catch(console.log));
setImmediate(() => late.catch(console.log));
