// Compares loopscope with real Chromium and real Node on generated programs: see docs/development.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Chromium } from '../peers/chromium.mjs';
import { LOOPSCOPE, NODE_MAJOR, NODE_OPTION, ROOT, UsageError, requireModernNode, run, runTool, wholeNumber } from '../peers/programs.mjs';
import { COMPANIONS, browserProgram, settleInPage } from './browser.mjs';
import { nodeProgram } from './node.mjs';
import { MODULES } from './node_modules.mjs';
import { clickOptions, print, shrink } from './program.mjs';

const PEER_RUNS_ON_A_DIFFERENCE = 8;
// A collection that V8 schedules is a callback of its own, with a drain at a point that no rule fixes.
const ROOMY_HEAP = '--min-semi-space-size=64';
const FINDINGS = path.join(ROOT, 'build/conformance');

// A host has `generate(seed)`, loopscope's `options`, `answer(result)`, which is what gets compared, and `start()`, whose
// peer gives each worker a function that runs one file.
const HOSTS = {
  browser: {
    generate: browserProgram,
    options: [],
    // A page has no exit status to compare, but 0 and 1 are the only right ones.
    answer: ({ lines, status = 0 }) => (status === 0 || status === 1 ? lines : [...lines, `(exit ${status})`]),
    async start() {
      const browser = await Chromium.launch();
      const runner = async () => {
        const tab = await browser.newTab();
        return async (file, { clicks, settle }) => {
          await tab.open(file);
          if (clicks.length) await tab.click(clicks);
          await tab.call(settleInPage, settle);
          return { lines: tab.lines };
        };
      };
      return { name: browser.version, runner, close: () => browser.close() };
    },
  },
  node: {
    generate: (seed) => nodeProgram(seed, NODE_MAJOR),
    options: ['--node', `${NODE_OPTION}`],
    answer: ({ lines, status }) => [...lines, `(exit ${status})`],
    start() {
      requireModernNode();
      const runner = () => (file) => run(process.execPath, [ROOMY_HEAP, file], { timeout: 60_000 });
      return { name: `Node ${process.version} with --node ${NODE_OPTION}`, runner, close() {} };
    },
  },
};

function writeCompanions(folder) {
  for (const [name, text] of Object.entries({ ...COMPANIONS, ...MODULES })) fs.writeFileSync(path.join(folder, name), text);
}

/** Judges programs, one at a time, in a scratch folder of its own. */
class Judge {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'loopscope-conformance-'));

  constructor(host, runPeer, clock) {
    Object.assign(this, { host, runPeer, clock });
    writeCompanions(this.folder);
  }

  /** The verdict is 'same', 'racy' (the peer disagrees with itself) or 'different'. */
  async compare(program, runsOnADifference = PEER_RUNS_ON_A_DIFFERENCE) {
    const file = path.join(this.folder, `program${program.extension}`);
    fs.writeFileSync(file, print(program));
    const answer = (result) => `${HOSTS[this.host].answer(result).join('\n')}\n`;
    const options = ['--host', this.host, ...HOSTS[this.host].options, '--clock', this.clock, ...clickOptions(program)];
    const result = await run(LOOPSCOPE, ['run', file, ...options], { timeout: 60_000 });
    const ours = answer(result);
    const theirs = answer(await this.runPeer(file, program));
    for (let i = 1; ours !== theirs && i < runsOnADifference; i++) {
      const again = answer(await this.runPeer(file, program));
      if (again !== theirs) return { verdict: 'racy', answers: { peer: theirs, 'peer-again': again } };
    }
    const answers = { peer: theirs, loopscope: ours + result.stderr };
    return { verdict: ours === theirs ? 'same' : 'different', answers, lines: result.lines.length };
  }

  /** A hasty search, whose result stands only if it passes the full comparison. */
  async shrink(program) {
    const small = await shrink(program, async (candidate) =>
      (await this.compare(candidate, 2)).verdict === 'different');
    const outcome = await this.compare(small);
    return outcome.verdict === 'different' ? { ...outcome, program: small } : {};
  }
}

/** Keeps a program with the answers that it got, and returns its path. */
function saveFinding(name, { program, answers }) {
  fs.mkdirSync(FINDINGS, { recursive: true });
  writeCompanions(FINDINGS);
  const stem = path.join(FINDINGS, name);
  fs.writeFileSync(stem + program.extension, print(program));
  if (program.clicks?.length) fs.writeFileSync(`${stem}.args`, `${clickOptions(program).join(' ')}\n`);
  for (const [who, text] of Object.entries(answers)) fs.writeFileSync(`${stem}.${who}`, text);
  return path.relative('.', stem + program.extension);
}

async function checkHost(host, { first, count, jobs, clock, toShrink }) {
  const peer = await HOSTS[host].start();
  const tally = { same: 0, racy: 0, different: 0, lines: 0 };
  let next = first;
  async function work() {
    const judge = new Judge(host, await peer.runner(), clock);
    try {
      for (let seed; (seed = next++) < first + count;) {
        const program = HOSTS[host].generate(seed);
        const outcome = { ...(await judge.compare(program)), program };
        tally[outcome.verdict]++;
        if (outcome.verdict === 'same') {
          tally.lines += outcome.lines;
          continue;
        }
        if (outcome.verdict === 'different' && toShrink-- > 0) Object.assign(outcome, await judge.shrink(program));
        console.log(`${outcome.verdict}: ${saveFinding(`${host}-${seed}`, outcome)}`);
      }
    } finally {
      fs.rmSync(judge.folder, { recursive: true });
    }
  }
  try {
    await Promise.all(Array.from({ length: jobs }, work));
  } finally {
    await peer.close();
  }
  console.log(`${host}, ${clock} clock, against ${peer.name}, seeds ${first} to ${first + count - 1}: ` +
    `${tally.same} same (${tally.lines} lines), ${tally.different} different, ${tally.racy} racy`);
  // A few races are the machine's doing. More, and too little has been compared.
  return tally.different === 0 && tally.racy <= count / 10;
}

await runTool('conformance', async () => {
  const { values } = parseArgs({
    options: {
      host: { type: 'string' },
      count: { type: 'string' },
      seed: { type: 'string' },
      clock: { type: 'string' },
      jobs: { type: 'string' },
      'no-shrink': { type: 'boolean' },
      print: { type: 'boolean' },
    },
  });
  const { host, clock = 'virtual', count = '1000', seed = '1', jobs = `${os.cpus().length}` } = values;
  if (host && !Object.hasOwn(HOSTS, host)) throw new UsageError(`--host takes browser or node, not '${host}'`);
  if (!['real', 'virtual'].includes(clock)) throw new UsageError(`--clock takes real or virtual, not '${clock}'`);
  const options = {
    clock,
    first: wholeNumber('--seed', seed),
    count: wholeNumber('--count', count),
    jobs: wholeNumber('--jobs', jobs),
    toShrink: values['no-shrink'] ? 0 : 5, // The first few: one fault often shows in many programs.
  };
  let passed = true;
  for (const name of host ? [host] : Object.keys(HOSTS)) {
    if (values.print) process.stdout.write(print(HOSTS[name].generate(options.first)));
    else passed = (await checkHost(name, options)) && passed;
  }
  return passed ? 0 : 1;
});
