const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const { pbkdf2 } = require('node:crypto');
const EventEmitter = require('node:events');
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const user = new AsyncLocalStorage({ defaultValue: 'nobody', name: 'user' });
const trace = new AsyncLocalStorage();
const say = (what) => console.log(what, user.getStore(), trace.getStore());
/** Starts something as `name`, and waits outside that context until it has called back. */
const as = (name, start) => new Promise((done) => user.run(name, start, () => done(say(`${name}:`))));

async function main() {
  await as('timer', (done) => setTimeout(done, 1));
  await as('interval', (done) => {
    let left = 2;
    const timer = setInterval(() => (--left ? user.enterWith('first lap only') : done(clearInterval(timer))), 1);
  });
  await as('microtask', (done) => queueMicrotask(done));
  await as('thenable', async (done) => done(await { then: (resolve) => resolve(say('in then')) }));
  await as('file', (done) => fs.readFile(__filename, done));
  await as('file promise', (done) => fs.promises.stat(__filename).then(done));
  await as('pool', (done) => pbkdf2('a', 'b', 1, 8, 'sha1', done));
  await as('sleep', (done) => sleep(1).finally(done));
  await as('generator', async (done) => {
    for await (const _ of (async function* () { yield await sleep(1); })()) done();
  });
  await as('uncaught', (done) => {
    process.once('uncaughtException', done);
    setImmediate(() => { throw new Error('thrown'); });
  });
  await as('unhandled', (done) => {
    process.once('unhandledRejection', done);
    Promise.reject(new Error('rejected'));
  });
  await as('port', (done) => {
    const { port1, port2 } = new MessageChannel();
    user.run('listener', () => port2.once('message', done));
    user.run('sender', () => port1.postMessage(1));
  });
  await as('refreshed', (done) => {
    const timer = setTimeout(done, 1);
    user.run('refresher', () => timer.refresh());
  });
  say('between');

  // A reaction has the context of its `then`, and a listener that of the `emit`.
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  const reactions = Array.from({ length: 12 }, (_, i) => user.run(i, () => promise.then(() => user.getStore())));
  user.run('resolver', resolve);
  console.log((await Promise.all(reactions)).join());
  const emitter = new EventEmitter();
  user.run('adder', () => emitter.on('go', () => say('plain')).on('go', AsyncLocalStorage.bind(() => say('bound'))));
  user.run('emitter', () => emitter.emit('go'));

  const [snapshot, resource] = user.run('ann', () => trace.run(7, () => [AsyncLocalStorage.snapshot(), new AsyncResource('JOB')]));
  snapshot(say, 'snapshot');
  resource.runInAsyncScope(say, null, 'resource');
  const bound = resource.bind(function (a, b) { return [this.name, a, b, user.getStore()]; });
  console.log(bound.length, bound.call({ name: 'self' }, 1, 2), resource.emitDestroy() === resource);
  user.run('bob', () => user.exit(say, 'exit'));
  user.run('bob', () => trace.enterWith('entered'));
  say('after run');
  setImmediate(say, 'before disable');
  trace.enterWith('again');
  setImmediate(say, 'disabled');
  trace.disable();
  console.log(user.name, JSON.stringify(trace.name));
  for (const misuse of [() => new AsyncLocalStorage(null), () => new AsyncResource(), () => resource.bind(1), () => new AsyncResource('A', -2)]) {
    try { misuse(); } catch (error) { console.log(error.code, error.message); }
  }
}

setImmediate(() => user.enterWith('one callback only'));
setImmediate(() => { say('next callback'); main(); });
