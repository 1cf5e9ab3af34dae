// What `./dev bench` measures. docs/development.md gives each method in words.
//
// A row has `measure(scratchFolder)`, which resolves to a figure for each contender, and a target:
// `atLeast` or `atMost`. That applies to loopscope's figure divided by that of `against`, or to the
// figure itself if the row is against nothing. A row with `rounds` has at most that many, and a
// `slow` one runs only when it is named.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Chromium } from '../peers/chromium.mjs';
import { ROOT, run } from '../peers/programs.mjs';
import { CANVAS_ROWS } from './canvas.mjs';
import { everydayRows } from './everyday.mjs';
import { FILM_ROWS } from './films.mjs';
import { IMPORT_ROWS } from './importing.mjs';
import { loopscope, median, megabytesOf, program } from './processes.mjs';
import { SANDBOX_ROWS } from './sandbox.mjs';
import { SERVER_ROWS } from './servers.mjs';
import { STEPPING_ROWS } from './stepping.mjs';

const ANIMATION = program('animation.html');
const SETTLE_MS = 2000;

async function withChromium(options, use) {
  const browser = await Chromium.launch(options);
  try {
    return await use(await (options.window ? browser.windowTab() : browser.newTab()), browser);
  } finally {
    await browser.close();
  }
}

let headless;

/** One browser serves every self-timed program, each in a new tab. */
function headlessChromium() {
  // The rest of the browser goes on starting for a while after it answers.
  return (headless ??= Chromium.launch().then((browser) => sleep(SETTLE_MS, browser)));
}

export const chromiumVersion = async () => (await headlessChromium()).version;
export const closeChromium = async () => (await headless)?.close();

/** Each resolves to the line that a program prints. */
const RUNTIMES = {
  loopscope: async (file) => (await loopscope(['run', file])).lines[0],
  async Chromium(file) {
    const tab = await (await headlessChromium()).newTab();
    await sleep(500);
    await tab.open(file);
    return tab.firstLine().finally(() => tab.close());
  },
  Node: async (file) => (await run(process.execPath, [file])).lines[0],
  async 'bare SpiderMonkey'(file) {
    const [version] = (await run('sh', ['-c', 'pkg-config --modversion mozjs-128 || pkg-config --modversion mozjs-102'])).lines;
    const script = file.replace('await-loop', 'await-pair');
    return (await run(`js${parseInt(version)}`, ['--no-async-stacks', script])).lines[0];
  },
};

/** A program that times itself and prints "NAME FIGURE UNIT". The first peer is the one to beat. */
function selfTimed(file, unit, peers, target) {
  async function measure() {
    const figures = {};
    for (const runtime of ['loopscope', ...peers])
      figures[runtime] = Number((await RUNTIMES[runtime](program(file)))?.split(' ')[1]);
    return figures;
  }
  return { name: path.parse(file).name, unit, measure, against: peers[0], ...target };
}

async function startUp() {
  let began = Date.now();
  const ours = Number((await loopscope(['open', ANIMATION, '--for', '500'])).lines[0]) - began;
  began = Date.now();
  const theirs = await withChromium({ window: ANIMATION }, async (tab) => Number(await tab.firstLine()) - began);
  return { loopscope: ours, Chromium: theirs };
}

async function typescriptDelay() {
  const delays = [];
  const time = async (name) => (await loopscope(['run', program(name)])).ms;
  for (let turn = 0; turn < 9; turn++) delays.push((await time('typed.ts')) - (await time('typed-twin.js')));
  return { loopscope: median(delays) };
}

async function memory() {
  const settled = (pid) => sleep(SETTLE_MS).then(() => megabytesOf(pid));
  let ours;
  await loopscope(['open', ANIMATION, '--for', `${SETTLE_MS + 1500}`], { onLine: (_, pid) => (ours = settled(pid)) });
  const theirs = await withChromium({ window: ANIMATION }, (tab, { pid }) => tab.firstLine().then(() => settled(pid)));
  return { loopscope: await ours, Chromium: theirs };
}

/** The report on `chunked`, with `blocking` at work beside it. */
async function crunchInWindow() {
  const reports = (await loopscope(['measure', 'crunch', '--window', '--json'])).lines.map((line) => JSON.parse(line));
  if (reports[1].vsync !== 'display') throw new Error('the window had no real vsync');
  return reports[1];
}

async function inspectorFrames() {
  const { presented, missed } = (await crunchInWindow()).window;
  return { loopscope: (100 * presented) / (presented + missed) };
}

/** Of the vsyncs that a freeze had room for, those at which the window showed the layers move. */
async function compositorFrames() {
  const report = JSON.parse((await loopscope(['measure', program('layers.html'), '--window', '--for', '6500', '--json'])).lines[0]);
  if (report.vsync !== 'display' || report.pacing) throw new Error('the window had no real vsync');
  // The late frame takes one of them, which so is not dropped.
  const vsyncs = Math.floor((report.longest_freeze_ms * report.refresh_hz) / 1000) - 1;
  return { loopscope: Math.min(100, (100 * report.frames.partial) / vsyncs) };
}

const LOADS = {
  tasks: (n) => `let left = ${n * 1e5}; const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => --left > 0 && port2.postMessage(0); port2.postMessage(0);`,
  nodes: (n) => `for (let i = 0; i < ${n * 9000}; i++)
    document.body.appendChild(document.createElement('div')).textContent = 'Row ' + i;
    requestAnimationFrame(() => {});`,
};

/** The command line for `n` times the smallest load of a kind. */
function load(kind, n, scratch) {
  if (kind === 'length') return ['measure', ANIMATION, '--clock', 'virtual', '--for', `${n * 60_000}`];
  const file = path.join(scratch, `${kind}.js`);
  fs.writeFileSync(file, LOADS[kind](n));
  return ['measure', file];
}

function tenfold(kind) {
  const measure = async (scratch) => ({
    loopscope: (await loopscope(load(kind, 10, scratch))).ms,
    'a tenth': (await loopscope(load(kind, 1, scratch))).ms,
  });
  return { name: `tenfold-${kind}`, unit: 'ms', measure, against: 'a tenth', atMost: 12 };
}

async function tenfoldMemory(scratch) {
  const peaks = [];
  for (const kind of ['tasks', 'nodes', 'length'])
    peaks.push((await loopscope(load(kind, 10, scratch), { weigh: true })).peakMegabytes);
  return { loopscope: Math.max(...peaks) };
}

async function tenthMinute() {
  const { lines } = await loopscope(['open', ANIMATION, '--for', '602000']);
  return { loopscope: Number(lines[10]), 'first minute': Number(lines[1]) };
}

const record = (lesson, ms, scratch, options) =>
  loopscope(['record', lesson, '--for', `${ms}`, '-o', path.join(scratch, 'video.mp4')], options);

async function video(scratch) {
  const ours = (await record('crunch', 6000, scratch)).ms;
  const theirs = await withChromium({}, async (tab) => {
    await tab.resize(1280, 720);
    await tab.open(path.join(ROOT, 'demos/crunch/chunked.html'));
    const began = performance.now();
    for (let frame = 0; frame < 360; frame++) await tab.screenshot();
    return performance.now() - began;
  });
  return { loopscope: ours, Chromium: theirs };
}

const videoMemory = async (scratch) => ({
  loopscope: (await record('crunch', 18_000, scratch, { weigh: true })).peakMegabytes,
  'a third as long': (await record('crunch', 6000, scratch, { weigh: true })).peakMegabytes,
});

const BOTH = ['Chromium', 'Node'];

export const ROWS = [
  { name: 'start-up', unit: 'ms', measure: startUp, against: 'Chromium', atMost: 0.75 },
  ...SANDBOX_ROWS,
  { name: 'typescript-start', unit: 'ms later', measure: typescriptDelay, atMost: 100 },
  { name: 'memory', unit: 'MiB', measure: memory, against: 'Chromium', atMost: 1 / 3 },
  { name: 'crunch-inspector', unit: '% presented', measure: inspectorFrames, atLeast: 98 },
  {
    name: 'crunch-chunked',
    unit: '% dropped',
    measure: async () => ({ loopscope: (await crunchInWindow()).frames.dropped_percent }),
    atMost: 2,
  },
  { name: 'compositor', unit: '% presented', measure: compositorFrames, atLeast: 98 },
  selfTimed('message-channel.js', 'tasks/s', BOTH, { atLeast: 2 }),
  selfTimed('post-task.js', 'tasks/s', ['Chromium'], { atLeast: 2 }),
  selfTimed('queue-microtask.js', 'jobs/s', BOTH, { atLeast: 2 }),
  selfTimed('timers-100k.js', 'ms', BOTH, { atMost: 1 / 2 }),
  selfTimed('text-content.js', 'writes/s', ['Chromium'], { atLeast: 2 }),
  selfTimed('inner-html.js', 'writes/s', ['Chromium'], { atLeast: 2 }),
  ...everydayRows(headlessChromium),
  selfTimed('set-immediate.cjs', 'tasks/s', ['Node'], { atLeast: 1 }),
  selfTimed('next-tick.cjs', 'ticks/s', ['Node'], { atLeast: 1 / 3 }),
  ...SERVER_ROWS,
  selfTimed('pbkdf2.cjs', 'ms', ['Node'], { atMost: 1.2 }),
  selfTimed('timer-lateness.js', 'ms at p99', BOTH, { atMost: 1 }),
  selfTimed('count-1e9.js', 'ms', BOTH, { atMost: 1.5 }),
  selfTimed('promise-chain.js', 'jobs/s', ['bare SpiderMonkey', ...BOTH], { atLeast: 1 / 1.3 }),
  selfTimed('await-loop.js', 'awaits/s', ['bare SpiderMonkey', ...BOTH], { atLeast: 1 / 1.3 }),
  tenfold('tasks'),
  tenfold('nodes'),
  tenfold('length'),
  // The page's limit and the trace's, together.
  { name: 'tenfold-memory', unit: 'MiB', measure: tenfoldMemory, atMost: 1024 + 256, rounds: 1 },
  { name: 'tenth-minute', unit: 'frames', measure: tenthMinute, against: 'first minute', atLeast: 0.99, rounds: 1, slow: true },
  ...CANVAS_ROWS,
  ...STEPPING_ROWS,
  ...IMPORT_ROWS,
  { name: 'video', unit: 'ms', measure: video, against: 'Chromium', atMost: 1 / 2, rounds: 1 },
  { name: 'video-memory', unit: 'MiB', measure: videoMemory, against: 'a third as long', atMost: 1.1, rounds: 1 },
  ...FILM_ROWS,
];
