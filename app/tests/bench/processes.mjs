// Times a program, and weighs it together with the processes that it starts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import readline from 'node:readline';
import { fileURLToPath } from 'node:url';
import { LOOPSCOPE } from '../peers/programs.mjs';

export const program = (name) => fileURLToPath(new URL(`programs/${name}`, import.meta.url));

export function median(figures) {
  const sorted = figures.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** A process may end at any moment, and then has nothing to report. */
function readProc(file) {
  try {
    return fs.readFileSync(`/proc/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function family(pid) {
  const parents = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name))
    .map((name) => [Number(name), Number(/^PPid:\s+(\d+)/m.exec(readProc(`${name}/status`))?.[1])]);
  const members = new Set([pid]);
  for (const member of members) {
    for (const [child, parent] of parents) if (parent === member) members.add(child);
  }
  return [...members];
}

/** Proportional set size: memory that several processes share is split between them. */
export function megabytesOf(pid) {
  const kilobytes = (member) => Number(/^Pss:\s+(\d+)/m.exec(readProc(`${member}/smaps_rollup`))?.[1] ?? 0);
  return family(pid).reduce((sum, member) => sum + kilobytes(member), 0) / 1024;
}

/**
 * Runs loopscope to its end, and resolves to its lines and how long it took. With `weigh` its peak
 * memory is sampled too, which costs time. `onLine` also gets the process's id. With `quiet`
 * nothing reads what it prints. `build` names another loopscope.
 */
export async function loopscope(args, { weigh = false, onLine = () => {}, quiet = false, build = LOOPSCOPE } = {}) {
  const began = performance.now();
  const child = spawn(build, args, { stdio: ['ignore', quiet ? 'ignore' : 'pipe', 'pipe'], timeout: 900_000 });
  const result = { lines: [], peakMegabytes: 0 };
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  if (!quiet) readline.createInterface(child.stdout).on('line', (line) => {
    result.lines.push(line);
    onLine(line, child.pid);
  });
  const scale = weigh && setInterval(() => {
    result.peakMegabytes = Math.max(result.peakMegabytes, megabytesOf(child.pid));
  }, 200);
  const [status, signal] = await once(child, 'close').finally(() => clearInterval(scale));
  if (status !== 0) throw new Error(`loopscope ${args[0]} ended with ${signal ?? status}: ${stderr.trim()}`);
  return { ...result, ms: performance.now() - began };
}
