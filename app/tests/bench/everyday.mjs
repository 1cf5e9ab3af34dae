// The rows about work that ordinary pages do. A slow one is jank that a browser would not have.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loopscope, program } from './processes.mjs';

const EVERYDAY = program('everyday.js');
const JOBS = `create-nodes query-by-id query-all query-child class-list dataset style-write layout-thrash computed-style clone
  listeners dispatch inner-html new-date locale-date clone-data`.split(/\s+/);

/** These programs print "NAME MS" for each job, and then "end". */
const figuresOf = (lines) => Object.fromEntries(lines.slice(0, -1).map((line) => line.split(' ')).map(([name, ms]) => [name, Number(ms)]));
const timeJobs = async (file, ...options) => figuresOf((await loopscope(['run', file, ...options])).lines);

async function timeJobsIn(browser, file) {
  const tab = await browser.newTab();
  try {
    await sleep(500);
    await tab.open(file);
    while (tab.lines.at(-1) !== 'end') await tab.next('line');
    return figuresOf(tab.lines);
  } finally {
    await tab.close();
  }
}

/** Of two sets of figures, those of the job for which the first is the most times the second. */
function worst(ours, theirs, peer) {
  const [job] = Object.keys(ours).sort((a, b) => ours[b] / theirs[b] - ours[a] / theirs[a]);
  return { loopscope: ours[job], [peer]: theirs[job] };
}

async function clockCost() {
  const file = program('asking-time.js');
  return worst(await timeJobs(file, '--clock', 'virtual'), await timeJobs(file, '--clock', 'real'), 'real clock');
}

async function tenfoldSearches(scratch) {
  const timeWith = (rows) => {
    const file = path.join(scratch, 'searches.js');
    fs.writeFileSync(file, `const ROWS = ${rows};\n${fs.readFileSync(program('searches.js'), 'utf8')}`);
    return timeJobs(file, '--clock', 'virtual', '--for', '600000');
  };
  return worst(await timeWith(20000), await timeWith(2000), 'a tenth');
}

/** @param {() => Promise<object>} chromium gives a running browser */
export function everydayRows(chromium) {
  // The jobs build on each other, so one run of the program serves the same round of every row.
  const rounds = [];
  const row = (name, pick, atMost) => {
    let round = 0;
    async function measure() {
      const [ours, theirs] = (rounds[round++] ??= [await timeJobs(EVERYDAY), await timeJobsIn(await chromium(), EVERYDAY)]);
      return { loopscope: pick(ours), Chromium: pick(theirs) };
    }
    return { name, unit: 'ms', measure, against: 'Chromium', atMost };
  };
  const geometricMean = (figures) => JOBS.reduce((product, job) => product * figures[job], 1) ** (1 / JOBS.length);
  return [
    ...JOBS.map((job) => row(`page-${job}`, (figures) => figures[job], 2)),
    row('page-mean', geometricMean, 1.25),
    // Work that grew with the square would take a hundred times as long. Caches account for some of the rest.
    { name: 'tenfold-searches', unit: 'ms', measure: tenfoldSearches, against: 'a tenth', atMost: 20 },
    { name: 'virtual-clock', unit: 'ms', measure: clockCost, against: 'real clock', atMost: 1.5 },
  ];
}
