// The rows about a canvas that is redrawn in every frame.
import fs from 'node:fs';
import path from 'node:path';
import { loopscope, program } from './processes.mjs';

const CANVAS = program('canvas.html');

async function framesInWindow() {
  const { vsync, frames } = JSON.parse((await loopscope(['measure', CANVAS, '--window', '--for', '10000', '--json'])).lines[0]);
  if (vsync !== 'display') throw new Error('the window had no real vsync');
  return { loopscope: frames.dropped_percent };
}

/** What a saved trace holds is what the trace held, and base64 makes its pictures a third larger. */
async function traceSize(scratch) {
  const file = path.join(scratch, 'canvas.json');
  await loopscope(['run', CANVAS, '--clock', 'virtual', '--for', '60000', '--trace', file]);
  const saved = fs.readFileSync(file);
  fs.rmSync(file);
  if (!saved.includes('"bitmaps_dropped"')) throw new Error('the trace never reached its limit');
  return { loopscope: saved.length / 2 ** 20 };
}

export const CANVAS_ROWS = [
  { name: 'canvas-frames', unit: '% dropped', measure: framesInWindow, atMost: 2 },
  { name: 'canvas-trace', unit: 'MiB', measure: traceSize, atMost: 256, rounds: 1 },
];
