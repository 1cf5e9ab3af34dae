// What it costs to open a profile of Chromium's, against its length and its size.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Chromium } from '../peers/chromium.mjs';
import { LOOPSCOPE, ROOT, run } from '../peers/programs.mjs';
import { loopscope, program } from './processes.mjs';

const SMALL_PROFILE = path.join(ROOT, 'app', 'tests', 'traces', 'devtools-156.json.gz');
const CATEGORIES = ['devtools.timeline', 'v8.execute', ...[
  'devtools.screenshot', 'devtools.timeline', 'devtools.timeline.frame', 'devtools.timeline.stack', 'v8.cpu_profiler',
].map((name) => `disabled-by-default-${name}`)];

async function saveStream(tab, handle, file) {
  for (let piece; !piece?.eof;) {
    piece = await tab.send('IO.read', { handle });
    fs.appendFileSync(file, piece.data, piece.base64Encoded ? 'base64' : 'utf8');
  }
}

/** The rows and their rounds share one recording of each length. */
async function profileOf(seconds, scratch) {
  const file = path.join(scratch, `profile-${seconds}.json`);
  if (fs.existsSync(file)) return file;
  const browser = await Chromium.launch();
  try {
    const tab = await browser.newTab();
    await tab.open(program('busy-frames.html'));
    await tab.send('Tracing.start', {
      transferMode: 'ReturnAsStream',
      traceConfig: { includedCategories: CATEGORIES, excludedCategories: ['*'] },
    });
    await sleep(seconds * 1000);
    const [[{ stream }]] = await Promise.all([tab.next('Tracing.tracingComplete'), tab.send('Tracing.end')]);
    await saveStream(tab, stream, file);
    return file;
  } finally {
    await browser.close();
  }
}

async function importTime(seconds, scratch) {
  const { lines, ms } = await loopscope(['measure', await profileOf(seconds, scratch), '--json']);
  return { loopscope: ms, 'the run': JSON.parse(lines[0]).duration_ms };
}

/** The import is over too soon for its memory to be sampled, so the kernel's own peak is read. */
async function peakMegabytes(file) {
  const { status, stderr } = await run('time', ['--format=%M', LOOPSCOPE, 'measure', file, '--json']);
  if (status !== 0) throw new Error(stderr.trim());
  return Number(stderr.trim().split('\n').at(-1)) / 1024;
}

async function importMemory(seconds, scratch) {
  const file = await profileOf(seconds, scratch);
  return {
    loopscope: (await peakMegabytes(file)) - (await peakMegabytes(SMALL_PROFILE)),
    'the profile': fs.statSync(file).size / 2 ** 20,
  };
}

export const IMPORT_ROWS = [5, 50].flatMap((seconds) => [
  {
    name: `import-${seconds}s`,
    unit: 'ms',
    measure: (scratch) => importTime(seconds, scratch),
    against: 'the run',
    atMost: 1 / 2,
  },
  {
    name: `import-${seconds}s-memory`,
    unit: 'MiB',
    measure: (scratch) => importMemory(seconds, scratch),
    against: 'the profile',
    atMost: 4,
  },
]);
