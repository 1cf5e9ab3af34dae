// What the sandbox adds to a start. The peer is unconfined_start.c, which runs the same line.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../peers/programs.mjs';
import { loopscope, median } from './processes.mjs';

const UNCONFINED = path.join(ROOT, 'build', 'app', 'unconfined_start');
const RUNS = 25;

async function startUp(host, scratch) {
  const file = path.join(scratch, 'started.js');
  fs.writeFileSync(file, "console.log('started')");
  const [ours, theirs] = [[], []];
  while (ours.length < RUNS) {
    ours.push((await loopscope(['run', '--host', host, file])).ms);
    theirs.push((await loopscope([host], { build: UNCONFINED })).ms);
  }
  return { loopscope: median(ours), unconfined: median(theirs) };
}

export const SANDBOX_ROWS = ['browser', 'node'].map((host) => ({
  name: `sandbox-${host}`,
  unit: 'ms',
  measure: (scratch) => startUp(host, scratch),
  against: 'unconfined',
  atMost: 1.05,
}));
