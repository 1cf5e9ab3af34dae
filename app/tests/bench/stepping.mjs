// The rows for what stepping costs. rows.mjs says what a row is.
import fs from 'node:fs';
import path from 'node:path';
import { LOOPSCOPE, ROOT, run } from '../peers/programs.mjs';
import { earlierBuild } from './earlier_build.mjs';
import { loopscope, median, program } from './processes.mjs';

/** A commit whose steps have no values or promises. */
const BEFORE_VALUES = '2ac2548';

/** One run is short beside the machine's noise, so the two builds take many turns. */
function againstEarlier(name, args, { turns, atMost }) {
  async function measure() {
    const builds = [LOOPSCOPE, await earlierBuild(BEFORE_VALUES)];
    const times = builds.map(() => []);
    for (let turn = 0; turn < turns; turn++)
      for (const [i, build] of builds.entries()) times[i].push((await loopscope(args, { build, quiet: true })).ms);
    return { loopscope: median(times[0]), [`at ${BEFORE_VALUES}`]: median(times[1]) };
  }
  return { name, unit: 'ms', measure, against: `at ${BEFORE_VALUES}`, atMost };
}

// A callback is traced only so far, and loops fold, so each of these has many callbacks. Ten times
// the load must stay within the step limit.
const LOADS = {
  steps: (n) => `let left = ${n * 300}, total = 0;
    const double = (x) => 2 * x;
    function next() {
      total += double(left);
      if (--left > 0) setTimeout(next, 5);
    }
    next();`,
  promises: (n) => `let left = ${n * 200}, open;
    const gate = new Promise((resolve) => (open = resolve)), results = [];
    async function pass(id) { return id + await gate; }
    function next() {
      results.push(pass(left));
      if (--left > 0) return queueMicrotask(next);
      Promise.all(results).then((all) => console.log(all.length));
      open(1);
    }
    next();`,
  timers: (n) => `let left = ${n * 300};
    function next() {
      setTimeout(() => {}, left % 2 ? 20_000 : 20_000 + (left * 7919) % 5003);
      if (--left > 0) setTimeout(next, 5);
    }
    next();`,
};

function tenfold(kind, json) {
  async function inBothHosts(n, scratch) {
    const file = path.join(scratch, `${kind}.js`);
    fs.writeFileSync(file, LOADS[kind](n));
    let ms = 0;
    for (const host of ['browser', 'node']) {
      const args = ['explain', file, '--host', host, '--for', '60000', ...(json ? ['--json'] : [])];
      ms += (await loopscope(args, { quiet: true })).ms;
    }
    return ms;
  }
  const measure = async (scratch) => ({ loopscope: await inBothHosts(10, scratch), 'a tenth': await inBothHosts(1, scratch) });
  return { name: `tenfold-${kind}${json ? '-json' : ''}`, unit: 'ms', measure, against: 'a tenth', atMost: 12 };
}

async function keyToPicture(scratch) {
  const env = { ...process.env, XDG_CONFIG_HOME: scratch, XDG_DATA_HOME: scratch, XDG_STATE_HOME: scratch };
  const timer = path.join(ROOT, 'build/app/key_to_picture');
  const { status, lines, stderr } = await run(timer, [LOOPSCOPE, program('many-steps.js')], { env });
  if (status !== 0) throw new Error(`key_to_picture ended with ${status}: ${stderr.trim()}`);
  const keys = lines.filter((line) => line.startsWith('worst ')).map((line) => line.split(' '));
  const worst = (column) => Math.max(...keys.map((key) => Number(key[column])));
  return { loopscope: worst(2), 'a frame': 1000 / 60, 'without OpenGL': worst(3) };
}

export const STEPPING_ROWS = [
  againstEarlier('explain-quiz', ['explain', program('quiz.js')], { turns: 15, atMost: 1.5 }),
  againstEarlier('explain-quiz-json', ['explain', program('quiz.js'), '--json'], { turns: 15, atMost: 1.5 }),
  ...Object.keys(LOADS).flatMap((kind) => [tenfold(kind, false), tenfold(kind, true)]),
  { name: 'key-to-picture', unit: 'ms', measure: keyToPicture, against: 'a frame', atMost: 1 },
  // Two builds of the same code differ by a few percent.
  againstEarlier('not-stepped', ['run', program('promises-and-timers.js')], { turns: 5, atMost: 1.05 }),
];
