// Works a page in Chromium as app/tests/scripted.h does in loopscope.
// `node app/tests/peers/scripted.mjs PAGE…` writes each page's NAME.out, from its NAME.input.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Chromium } from './chromium.mjs';

const QUIET_MS = 500;
const KEY_CODES = {
  Backspace: 8, Tab: 9, Enter: 13, Escape: 27, ' ': 32, PageUp: 33, PageDown: 34, End: 35, Home: 36, ArrowLeft: 37,
  ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Delete: 46,
};

async function pressKey(tab, key) {
  const event = { key, windowsVirtualKeyCode: KEY_CODES[key] ?? 0 };
  const text = key === 'Enter' ? '\r' : key.length === 1 ? key : undefined;
  await tab.send('Input.dispatchKeyEvent', { ...event, type: text ? 'keyDown' : 'rawKeyDown', text });
  await sleep(40);
  await tab.send('Input.dispatchKeyEvent', { ...event, type: 'keyUp' });
}

async function act(tab, verb, rest, isPressed) {
  if (verb === 'click') return tab.click([`${rest}@0`]);
  if (verb === 'key') return pressKey(tab, rest === 'Space' ? ' ' : rest);
  if (verb === 'type') return [...rest].reduce((before, key) => before.then(() => pressKey(tab, key)), Promise.resolve());
  const [x, y] = rest.split(' ').map(Number);
  const type = { down: 'mousePressed', move: 'mouseMoved', up: 'mouseReleased' }[verb];
  const button = isPressed || verb === 'up' ? 'left' : 'none';
  return tab.send('Input.dispatchMouseEvent', { type, x, y, button, buttons: Number(isPressed), clickCount: Number(verb !== 'move') });
}

async function waitForQuiet(tab) {
  for (let seen; seen !== tab.lines.length; await tab.call(() => 0)) {
    seen = tab.lines.length;
    await sleep(QUIET_MS);
  }
}

/** @param {{page: string, input: string, out: string}[]} cases the paths of each */
export async function writeOutputs(cases) {
  const browser = await Chromium.launch();
  try {
    for (const { page, input, out } of cases) {
      const tab = await browser.newTab();
      await tab.resize(800, 600);
      await tab.send('Emulation.setFocusEmulationEnabled', { enabled: true });
      await tab.open(page);
      await waitForQuiet(tab);
      let isPressed = false;
      for (const [, verb, rest] of (fs.existsSync(input) ? fs.readFileSync(input, 'utf8') : '').matchAll(/^(\w+) (.*)$/gm)) {
        isPressed = verb === 'down' || (isPressed && verb !== 'up');
        await act(tab, verb, rest, isPressed);
        await waitForQuiet(tab);
      }
      if (tab.errors.length) throw new Error(`${page} threw:\n${tab.errors.join('\n')}`);
      fs.writeFileSync(out, tab.lines.map((line) => `${line}\n`).join(''));
      await tab.close();
    }
  } finally {
    await browser.close();
  }
}

if (process.argv[1].endsWith('scripted.mjs')) {
  const beside = (page, extension) => page.replace(/\.\w+$/, extension);
  await writeOutputs(process.argv.slice(2).map((page) => ({ page, input: beside(page, '.input'), out: beside(page, '.out') })));
}
