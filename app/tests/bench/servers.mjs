// A hello-world server and a client on the loopback address. The client parses nothing, so that it is not what limits the figure.
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { loopscope, program } from './processes.mjs';

const SERVER = program('hello-server.cjs');
const CONNECTIONS = 16;
const BURST = 1000;

const get = (path) => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`;
const isHello = (bytes) => bytes.at(-1) === '!'.charCodeAt(0);

function ask(port, path) {
  const socket = net.connect(port, '127.0.0.1').on('error', () => {});
  socket.write(get(path));
  return socket;
}

/** Resolves to what `use(port)` does. */
async function withServer(runtime, use) {
  let figure;
  const onLine = (line) => (figure ??= use(Number(line)).finally(() => ask(Number(line), '/exit').resume()));
  await (runtime === 'Node' ? loopscope([SERVER], { onLine, build: process.execPath }) : loopscope(['run', SERVER], { onLine }));
  return figure;
}

async function requestsPerSecond(port) {
  let answers = 0;
  const sockets = Array.from({ length: CONNECTIONS }, () => ask(port, '/').on('data', function again(bytes) {
    if (!isHello(bytes)) return;
    answers++;
    this.write(get('/'));
  }));
  await sleep(1500);
  const [before, began] = [answers, performance.now()];
  await sleep(3000);
  for (const socket of sockets) socket.destroy();
  return (1000 * (answers - before)) / (performance.now() - began);
}

async function answeredAfterFreeze(port) {
  const freezer = ask(port, '/freeze');
  await once(freezer, 'data');
  const sockets = Array.from({ length: BURST }, () => ask(port, '/'));
  const outcomes = await Promise.all(sockets.map((socket) => new Promise((resolve) => {
    socket.on('data', (bytes) => isHello(bytes) && resolve(true)).on('close', () => resolve(false)).setTimeout(20_000, () => resolve(false));
  })));
  for (const socket of [freezer, ...sockets]) socket.destroy();
  return outcomes.filter(Boolean).length;
}

export const SERVER_ROWS = [
  {
    name: 'hello-server',
    unit: 'requests/s',
    measure: async () => ({ loopscope: await withServer('loopscope', requestsPerSecond), Node: await withServer('Node', requestsPerSecond) }),
    against: 'Node',
    atLeast: 1 / 2,
  },
  {
    name: 'frozen-server',
    unit: 'answered',
    measure: async () => ({ loopscope: await withServer('loopscope', answeredAfterFreeze) }),
    atLeast: BURST,
    rounds: 1,
  },
];
