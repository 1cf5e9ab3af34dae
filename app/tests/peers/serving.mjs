// Runs a server in real Node, and sends it a lesson's requests.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

// Loaded before the script, whose port the system picks.
const TELL_PORT = `import http from 'node:http';
const { listen } = http.Server.prototype;
http.Server.prototype.listen = function (...given) {
  return listen.apply(this.once('listening', () => process.send(this.address().port)), given);
};`;

async function ask(port, words, signal) {
  const [, method = 'GET', path, body] = /^(?:([A-Z]+) )?(\S+)(?: (.*))?$/.exec(words);
  const began = performance.now();
  const request = http.request({ host: '127.0.0.1', port, method, path, agent: false, signal }).end(body);
  await text((await once(request, 'response'))[0]);
  return { request: `${method} ${path}`, ms: performance.now() - began };
}

/** Resolves to what the script printed, and how long each answer took. */
export async function serveInNode(file, { requests, duration_ms = 30_000 }) {
  const signal = AbortSignal.timeout(duration_ms);
  const args = ['--import', `data:text/javascript,${encodeURIComponent(TELL_PORT)}`, file];
  const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  const output = Promise.all([text(server.stdout), text(server.stderr)]);
  const errors = [];
  let answers = [];
  try {
    const [port] = await once(server, 'message', { signal });
    answers = await Promise.all(requests.map(({ request, at_ms }) => sleep(at_ms).then(() => ask(port, request, signal))));
  } catch (error) {
    errors.push(error.message);
  }
  server.kill();
  const [stdout, stderr] = await output;
  return { lines: stdout.split('\n').slice(0, -1), errors: stderr ? [...errors, stderr] : errors, answers };
}

/** Whether each kind of request was made, and always took a time within its range. */
export function answersHold({ answered = {} }, answers = []) {
  return Object.entries(answered).every(([request, [low, high]]) => {
    const times = answers.filter((answer) => answer.request === request).map(({ ms }) => ms);
    return times.length > 0 && times.every((ms) => ms >= low && ms <= (high ?? Infinity));
  });
}
