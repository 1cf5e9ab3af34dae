const { once } = require('node:events');
const threads = require('node:worker_threads');
const { Worker, MessageChannel, parentPort, receiveMessageOnPort, workerData } = threads;

const start = (role, data = {}, options = {}) => new Worker(__filename, { workerData: { role, ...data }, ...options });
const answer = async (worker) => (await once(worker, 'message'))[0];

const roles = {
  describe: ({ bytes, when }) => parentPort.postMessage([
    threads.isMainThread, threads.threadId, threads.threadName, process.argv.slice(2), { ...process.env },
    threads.getEnvironmentData('shared'), require.main === module, new Uint8Array(bytes), when,
  ]),
  echo: ({ port }) => port.on('message', (message) => (message.inner
    ? message.inner.once('message', (text) => port.postMessage(`inner ${text}`)) : port.postMessage(`echo ${message}`))),
  passOn: ({ port }) => start('echo', { port }, { transferList: [port] }),
  count({ cells }) {
    for (let i = 0; i < 5000; i++) Atomics.add(cells, 0, 1);
  },
  sleeper({ cells, port }) {
    port.postMessage(Atomics.wait(cells, 0, 0, 60000) === 'timed-out' ? 'never woken' : `woken with ${cells[0]}`);
    Atomics.store(cells, 1, 1);
    Atomics.notify(cells, 1);
  },
  print() {
    console.log('first, at once');
    console.log('second, when the parent has taken the first');
    parentPort.postMessage('the message overtakes it');
    for (const end = Date.now() + 50; Date.now() < end;);
  },
};

async function main() {
  threads.setEnvironmentData('shared', new Map([[1, 2]]));
  const bytes = Uint8Array.of(1, 2, 3).buffer;
  const first = start('describe', { bytes, when: new Date(0) }, { transferList: [bytes], argv: [1, 'b'], env: { A: 1 }, name: ' one ' });
  console.log(threads.isMainThread, threads.threadId, first.threadId, bytes.byteLength, await answer(first));

  // A port takes its waiting messages along, through a worker and on to that one's worker.
  const { port1, port2 } = new MessageChannel();
  const inner = new MessageChannel();
  port1.postMessage('early');
  inner.port1.postMessage('waited too');
  port1.postMessage({ inner: inner.port2 }, [inner.port2]);
  const middle = start('passOn', { port: port2 }, { transferList: [port2] });
  const echoes = [];
  await new Promise((resolve) => port1.on('message', (text) => echoes.push(text) === 2 && resolve()));
  console.log(echoes);
  port1.close();
  console.log('closing it ends both:', await once(middle, 'exit'));

  const cells = new Int32Array(new SharedArrayBuffer(8));
  await Promise.all([1, 2].map(() => once(start('count', { cells }), 'exit')));
  console.log('shared', cells[0], Atomics.wait(cells, 0, 0), Atomics.wait(cells, 1, 0, 5), Atomics.notify(cells, 0));

  // The main thread never returns to its loop here.
  cells.fill(0);
  const back = new MessageChannel();
  start('sleeper', { cells, port: back.port2 }, { transferList: [back.port2] });
  while (!Atomics.notify(cells, 0, 1)) Atomics.wait(cells, 1, 0, 5);
  Atomics.wait(cells, 1, 0);
  console.log(receiveMessageOnPort(back.port1));
  await once(back.port1, 'close');

  await once(start('print').on('message', console.log), 'exit');
  const captured = new Worker('console.log("to a stream"); process.stdout.write("raw")', { eval: true, stdout: true });
  console.log([(await captured.stdout.toArray()).join('')]);
}

if (threads.isMainThread) main();
else roles[workerData.role](workerData);
