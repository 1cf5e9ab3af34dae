// Measures loopscope beside its peers, and prints ratios: see docs/development.md.
// A missed target is a result, not a failure. The exit status is 1 only if a row could not be measured.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { UsageError, requireModernNode, runTool, wholeNumber } from '../peers/programs.mjs';
import { median } from './processes.mjs';
import { ROWS, chromiumVersion, closeChromium } from './rows.mjs';

const show = (figure) => figure.toLocaleString('en', {
  maximumSignificantDigits: 3,
  notation: figure < 1e5 ? 'standard' : 'compact',
});

/** The contenders take turns, so that a slow spell of the machine meets them all. */
async function medians(row, rounds, scratch) {
  const samples = [];
  while (samples.length < Math.min(rounds, row.rounds ?? rounds)) samples.push(await row.measure(scratch));
  return Object.fromEntries(Object.keys(samples[0]).map((who) => {
    const figures = samples.map((sample) => sample[who]);
    if (!figures.every(Number.isFinite)) throw new Error(`${who} gave no figure`);
    return [who, median(figures)];
  }));
}

/** The cells after a row's name. */
function describe({ unit, against, atLeast, atMost }, { loopscope, ...peers }) {
  const score = against ? loopscope / peers[against] : loopscope;
  const met = score >= (atLeast ?? -Infinity) && score <= (atMost ?? Infinity);
  return [
    `${show(loopscope)} ${unit}`,
    Object.entries(peers).map(([who, figure]) => `${who} ${show(figure)}`).join(', '),
    against ? show(score) : '',
    `${atLeast ? '≥' : '≤'} ${show(atLeast ?? atMost)}`,
    met ? 'met' : '**missed**',
  ];
}

const COLUMNS = { 'Row': 21, 'loopscope': 17, 'Peers': 52, 'Ratio': 5, 'Target': 7, 'Result': 10 };

function printRow(cells, fill = ' ') {
  console.log(`| ${Object.values(COLUMNS).map((width, i) => (cells[i] ?? '').padEnd(width, fill)).join(' | ')} |`);
}

async function printTable(rows, { rounds, named }, scratch) {
  console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, load ${os.loadavg()[0]}; ` +
    `${await chromiumVersion()}, Node ${process.version}. The ratio is loopscope's figure over the first peer's.\n`);
  printRow(Object.keys(COLUMNS));
  printRow([], '-');
  const failures = [];
  for (const row of rows) {
    let cells = ['', `runs only when named: ./dev bench ${row.name}`, '', '', 'not run'];
    try {
      if (named || !row.slow) cells = describe(row, await medians(row, rounds, scratch));
    } catch (error) {
      cells = ['', '', '', '', 'failed'];
      failures.push(`${row.name}: ${error.message}`);
    }
    printRow([row.name, ...cells]);
  }
  for (const failure of failures) console.error(failure);
  return failures.length ? 1 : 0;
}

await runTool('bench', async () => {
  requireModernNode();
  const { values, positionals } = parseArgs({ options: { rounds: { type: 'string' } }, allowPositionals: true });
  const rounds = wholeNumber('--rounds', values.rounds ?? '3');
  const names = ROWS.map((row) => row.name);
  const unknown = positionals.find((name) => !names.includes(name));
  if (unknown) throw new UsageError(`there is no row '${unknown}'. The rows are: ${names.join(' ')}`);

  const named = positionals.length > 0;
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'loopscope-bench-'));
  try {
    return await printTable(ROWS.filter(({ name }) => !named || positionals.includes(name)), { rounds, named }, scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true });
    await closeChromium();
  }
});
