// An aborted wait rejects in the same drain, and no longer keeps the loop alive.
const timers = require('node:timers/promises');

const controller = new AbortController();
const { signal } = controller;
const report = (what) => (error) => console.log(what, error.name, error.code, error.cause);
timers.setTimeout(60000, null, { signal }).catch(report('timeout'));
timers.setImmediate(null, { signal }).catch(report('immediate'));
timers.setInterval(60000, null, { signal }).next().catch(report('interval'));
timers.setTimeout(60000, null, { ref: false }).then(() => console.log('never'));
controller.abort('why');
timers.scheduler.wait(1, { signal }).catch(report('too late'));
timers.scheduler.yield().then(() => console.log('yielded'));
