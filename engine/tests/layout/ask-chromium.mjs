// Stores Chromium's layout of each page here beside it, for layout_test to compare with.
// For each <section>: every element's box, measured from the section's corner, followed by the
// answers to the computed styles and element properties that its `data-ask` names.
// The pages use Noto Serif, since Inter's widths differ between Debian's releases.
import fs from 'node:fs';
import path from 'node:path';
import { Chromium } from '../../../app/tests/peers/chromium.mjs';

function describeSections() {
  const { document, getComputedStyle } = globalThis;
  const round = (number) => Math.round(number * 100) / 100;
  return [...document.querySelectorAll('section')].map((section) => {
    const corner = section.getBoundingClientRect();
    const rows = [section, ...section.querySelectorAll('*')].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const box = element.getClientRects().length ? [x - corner.x, y - corner.y, width, height] : [0, 0, 0, 0];
      const answers = (element.dataset.ask?.split(' ') ?? []).map((name) =>
        (/[A-Z]/.test(name) ? String(element[name]) : getComputedStyle(element).getPropertyValue(name)));
      return [...box.map(round), ...answers];
    });
    return `"${section.id}": ${JSON.stringify(rows)}`;
  });
}

const folder = path.dirname(process.argv[1]);
const browser = await Chromium.launch({ flags: ['--font-render-hinting=none', '--hide-scrollbars'] });
try {
  const tab = await browser.newTab();
  await tab.resize(800, 600);
  for (const name of fs.readdirSync(folder).filter((file) => file.endsWith('.html'))) {
    await tab.open(path.join(folder, name));
    const sections = await tab.call(describeSections);
    fs.writeFileSync(path.join(folder, name.replace(/html$/, 'json')), `{\n${sections.join(',\n')}\n}\n`);
  }
} finally {
  await browser.close();
}
