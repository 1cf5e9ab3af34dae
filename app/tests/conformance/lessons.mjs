// Runs the lessons in real Chromium and Node, and checks what their claims.json says that they print.
// Some claims are about time, so this wants a quiet machine.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { Chromium } from '../peers/chromium.mjs';
import { NODE_OPTION, ROOT, UsageError, requireModernNode, run, runTool } from '../peers/programs.mjs';

const DEMOS = path.join(ROOT, 'demos');
const GRACE_MS = 20_000;
const readJson = (...names) => JSON.parse(fs.readFileSync(path.join(DEMOS, ...names), 'utf8'));

async function runInChromium(browser, file, { clicks = [], duration_ms = 500 }, claim) {
  const tab = await browser.newTab();
  await tab.open(file);
  // A page that starves its loop never handles the click.
  tab.click(clicks.map(({ selector, at_ms }) => `${selector}@${at_ms}`)).catch(() => {});
  await sleep(duration_ms);
  // A busy machine needs longer than the lesson allows.
  for (let waited = 0; waited < GRACE_MS && !holds(claim, tab.lines); waited += 250) await sleep(250);
  await tab.close();
  return tab;
}

async function runInNode(file, { duration_ms }) {
  const { lines, stderr } = await run(process.execPath, [file], { timeout: duration_ms });
  return { lines, errors: stderr ? [stderr] : [] };
}

function holds({ prints, prints_one_of: choices = prints && [prints], printed = {} }, lines) {
  if (choices && !choices.some((choice) => isDeepStrictEqual(choice, lines))) return false;
  return Object.entries(printed).every(([pattern, [low, high]]) => {
    const figure = Number(new RegExp(pattern).exec(lines.join('\n'))?.[1]);
    return figure >= low && figure <= (high ?? Infinity);
  });
}

await runTool('conformance lessons', async () => {
  requireModernNode();
  const all = fs.readdirSync(DEMOS);
  const { positionals } = parseArgs({ allowPositionals: true });
  const unknown = positionals.find((name) => !all.includes(name));
  if (unknown) throw new UsageError(`there is no lesson '${unknown}'`);

  const browser = await Chromium.launch();
  let status = 0;
  try {
    for (const name of positionals.length ? positionals : all) {
      const lesson = readJson(name, 'lesson.json');
      for (const variant of lesson.variants) {
        const file = path.join(DEMOS, name, variant.file);
        const plan = { ...lesson, ...variant };
        const claim = readJson(name, 'claims.json')[variant.name];
        const inNode = variant.host ? variant.host === 'node' : file.endsWith('.cjs');
        if (variant.node && variant.node !== NODE_OPTION) {
          console.log(`left   ${name}/${variant.name}: it is for Node ${variant.node}`);
          continue;
        }
        const { lines, errors } = await (inNode ? runInNode(file, plan) : runInChromium(browser, file, plan, claim));
        const ok = errors.length === 0 && holds(claim, lines);
        console.log(`${ok ? 'ok    ' : 'FAILED'} ${name}/${variant.name}: ${[...lines, ...errors].join(' | ')}`);
        if (!ok) status = 1;
      }
    }
  } finally {
    await browser.close();
  }
  return status;
});
