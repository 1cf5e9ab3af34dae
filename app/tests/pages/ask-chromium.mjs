// Stores Chromium's picture of each page here beside it, for looks_test to compare with.
// Text is set in Inter, as loopscope sets it, and what moves for ever is stopped at its start.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Chromium } from '../peers/chromium.mjs';

const SETTLE_MS = 6000;

function useInter() {
  const sheet = new globalThis.CSSStyleSheet();
  sheet.replaceSync('* { font-family: Inter !important; font-optical-sizing: none !important }');
  globalThis.document.adoptedStyleSheets = [sheet];
}

const folder = path.dirname(process.argv[1]);
const browser = await Chromium.launch({ flags: ['--font-render-hinting=none', '--hide-scrollbars', '--disable-lcd-text'] });
try {
  const tab = await browser.newTab();
  await tab.resize(800, 600);
  await tab.send('Page.addScriptToEvaluateOnNewDocument', { source: `(${useInter})()` });
  for (const name of fs.readdirSync(folder).filter((file) => file.endsWith('.html'))) {
    await tab.open(path.join(folder, name));
    await sleep(SETTLE_MS);
    await tab.call(() => globalThis.document.getAnimations().forEach((animation) => animation.cancel()));
    fs.writeFileSync(path.join(folder, name.replace(/html$/, 'png')), await tab.screenshot());
  }
} finally {
  await browser.close();
}
