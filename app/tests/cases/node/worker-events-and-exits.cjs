const { Worker } = require('node:worker_threads');

const describe = (error) => (error instanceof Error
  ? [error.constructor.name, error.name, error.message.split('\n')[0].replace(/'\/.*\//, "'"), error.code, error.cause] : error);

function watch(title, worker, onMessage = () => {}) {
  const seen = [];
  worker.on('online', () => seen.push('online'));
  worker.on('message', (message) => { seen.push(message); onMessage(worker); });
  worker.on('error', (error) => seen.push({ error: describe(error) }));
  return new Promise((resolve) => worker.on('exit', (code) => resolve(console.log(title, JSON.stringify(seen), code, worker.threadId))));
}

const run = (title, code, onMessage) => watch(title, new Worker(
  `const { parentPort } = require('node:worker_threads'); const say = (text) => parentPort.postMessage(text); ${code}`, { eval: true }), onMessage);

(async () => {
  await run('order', `
    setTimeout(say, 0, 'timeout'); setImmediate(say, 'immediate'); Promise.resolve('then').then(say); process.nextTick(say, 'tick');
    process.once('beforeExit', () => say('beforeExit')).on('exit', () => say('exit')); process.exitCode = 3;`);
  await run('exit', `process.on('exit', say); setInterval(() => {}, 5); try { process.exit(5); } finally { say('never'); }`);
  await run('throw', `
    class Odd extends RangeError { name = 'Odd'; code = 'E_ODD'; helper = () => {}; }
    process.on('exit', say); throw new Odd('odd', { cause: 7 });`);
  await run('reject', `Promise.reject(new TypeError('late'));`);
  await run('throw a value', `throw { plain: true };`);
  await run('caught', `process.on('uncaughtException', (error) => process.exit(error.message.length)); throw new Error('mine');`);
  await run('handler throws', `process.on('uncaughtException', () => { throw new Error('second'); }); throw new Error('first');`);
  await run('busy', `process.on('exit', say); say('spinning'); for (;;);`, (worker) => worker.terminate().then((code) => console.log('terminated', code)));
  await run('idle', `parentPort.on('message', say); say('listening');`, (worker) => setTimeout(() => worker.terminate(), 20));
  await run('blocked', `say('waiting'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`, (worker) => worker.terminate());
  await watch('missing', new Worker(`${__dirname}/no-such-worker.cjs`));
  for (const args of [['worker.js'], ['file:///a.js'], [1], [1, { eval: true }], ['./a.js', { argv: 1 }], ['./a.js', { env: 1 }], ['./a.js', { workerData: Symbol('s') }]]) {
    try { new Worker(...args); } catch (error) { console.log(error.code, error.message); }
  }
  new Worker('setInterval(() => {}, 1000)', { eval: true }).unref();
})();
