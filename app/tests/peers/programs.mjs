// Runs loopscope, Node and other programs for the comparisons.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const LOOPSCOPE = process.env.LOOPSCOPE ?? path.join(ROOT, 'build/loopscope');

/** Resolves to how the program ended and what it printed. Rejects if it could not be started. */
export function run(program, args, { timeout = 300_000, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const limits = { timeout, killSignal: 'SIGKILL', maxBuffer: Infinity };
    execFile(program, args, { ...limits, ...options }, (error, stdout, stderr) => {
      if (typeof error?.code === 'string') return reject(error);
      const lines = stdout.split('\n').slice(0, -1);
      resolve({ status: error ? error.signal ?? error.code : 0, lines, stderr });
    });
  });
}

export const NODE_MAJOR = parseInt(process.versions.node);
/** The value of --node whose order is this Node's. Modules have run as they do in 24 since 22. */
export const NODE_OPTION = NODE_MAJOR < 22 ? 20 : 24;

/** Node 20 moved the timers phase, so an older one is no judge of order. */
export function requireModernNode() {
  if (NODE_MAJOR < 20)
    throw new UsageError(`this needs Node 20 or later on PATH, and found ${process.version}`);
}

export class UsageError extends Error {}

/** Runs a tool's main function, which returns its exit status. Bad usage gets one line and 2. */
export async function runTool(name, main) {
  try {
    process.exitCode = await main();
  } catch (error) {
    if (!(error instanceof UsageError) && !error.code?.startsWith?.('ERR_PARSE_ARGS')) throw error;
    console.error(`${name}: ${error.message}`);
    process.exitCode = 2;
  }
}

export function wholeNumber(option, text) {
  if (!/^[1-9]\d*$/.test(text)) throw new UsageError(`${option} takes a number from 1 up, not '${text}'`);
  return Number(text);
}
