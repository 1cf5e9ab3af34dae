// A listener that throws ends the process with status 7, and without an `exit` event.
process.on('exit', () => console.log('exit'));
process.on('uncaughtExceptionMonitor', (error, origin) => console.log('monitor', origin));
process.on('uncaughtException', (error) => {
  console.log('listener', error.message);
  throw error;
});
setImmediate(() => {
  throw new Error('first');
});
