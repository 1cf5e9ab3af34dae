// Opens exported pages in real Chromium, from files, and holds them to `explain --json`.
// Usage: export_pages.mjs LOOPSCOPE FOLDER
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Chromium } from './peers/chromium.mjs';

const [program, folder] = process.argv.slice(2);
const DESKTOP = { width: 1280, height: 720, mobile: false };
const PHONE = { width: 360, height: 740, mobile: true };

const FILES = {
  'quiz.js': `const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
async function load(id) {
  await sleep(id * 100);
  console.log('😀 loaded', id);
  return { id };
}
Promise.all([load(1), load(2)]).then((all) => console.log(all.length));
queueMicrotask(() => console.log('</script><img src=x onerror="document.title=1"><!--'));
console.log('start'); // </script><script>document.title = 2</script>
`,
  'ticks.cjs': `setImmediate(() => console.log('immediate'));
Promise.resolve(1).then(function later(n) { console.log('then', n); });
process.nextTick(() => console.log('tick'));
`,
  'persian.js': 'console.log("قول انجام شد!", 42);\n',
  'markup.html': `<button>شروع کن!</button> 12 <i>پایان</i>
<style>i::after { content: "الف" "جیم" }</style>
<script>console.log(\`سلام \${1}\`)</script>`,
  'flood.js': 'for (let i = 0; i < 900; i++) setTimeout(() => console.log(i));\n',
  'freeze/lesson.json': JSON.stringify({
    title: 'A <b>freeze</b>',
    summary: 'One line',
    look_for: 'Watch the square.',
    variants: [{ name: 'slow', label: 'Slow', file: 'slow.html' },
      { name: 'quick', label: 'Quick', file: 'quick.html' },
      { name: 'third', label: 'Third', file: 'quick.html' }],
    clicks: [{ selector: '#go', at_ms: 100 }],
    duration_ms: 900,
    captions: [{ at_ms: 200, text: 'Now it works.' }],
  }),
  ...Object.fromEntries(Object.entries({ slow: 500, quick: 0 }).map(([name, ms]) => [`freeze/${name}.html`,
    `<body style="margin: 0"><div id="go" style="width: 80px; height: 80px; background: #f00">Ready</div>
<script>
go.onclick = () => {
  go.textContent = 'Working';
  go.style.background = '#00f';
  for (const end = performance.now() + ${ms}; performance.now() < end;);
};
</script>`])),
};

const loopscope = (...args) =>
  execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

function exported(target, ...options) {
  const file = path.join(folder, `${path.parse(target).name}.html`);
  loopscope('export', target, '-o', file, ...options);
  return pathToFileURL(file).href;
}

for (const [name, text] of Object.entries(FILES)) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), text);
}

const lesson = exported('freeze');
const browser = await Chromium.launch();
const tab = await browser.newTab();
const requests = [];

async function open(url, screen = DESKTOP, scheme = 'light') {
  assert.deepEqual(tab.errors, []);
  await tab.send('Emulation.setDeviceMetricsOverride', { ...screen, deviceScaleFactor: 1 });
  await tab.send('Emulation.setTouchEmulationEnabled', { enabled: screen.mobile });
  await tab.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: scheme }] });
  for (const each of ['about:blank', url]) {
    await Promise.all([tab.next('Page.loadEventFired'), tab.send('Page.navigate', { url: each })]);
  }
}

async function press(...keys) {
  for (const key of keys) await tab.send('Input.dispatchKeyEvent', { type: 'keyDown', key });
}

const textOf = (selector) => tab.call((wanted) => document.querySelector(wanted)?.textContent, selector);

const click = (selector) => tab.click([`${selector}@0`]);

/** Where the first `text` in these elements is drawn. */
const left = (selector, text) => tab.call((wanted, part) => {
  const node = [...document.querySelectorAll(wanted)].flatMap((each) => {
    const walker = document.createTreeWalker(each, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) if (walker.currentNode.data.includes(part)) return [walker.currentNode];
    return [];
  })[0];
  const range = new Range();
  range.setStart(node, node.data.indexOf(part));
  range.setEnd(node, range.startOffset + part.length);
  return range.getBoundingClientRect().left;
}, selector, text);

/** Runs in the page. */
function shownStep() {
  const texts = (selector, within = document) =>
    [...within.querySelectorAll(selector)].map((each) => each.textContent);
  const calls = (tray) => [...document.querySelectorAll(`.${tray} .entry:has(.place)`)].map((entry) =>
    ({ label: texts('.label', entry)[0], place: texts('.place', entry)[0], values: texts('.values code', entry) }));
  return {
    position: texts('.position')[0],
    text: texts('.says .words')[0],
    line: Number(texts('.runs .number')[0]) || null,
    marked: texts('mark').join(''),
    stack: calls('stack'),
    paused: calls('paused'),
    microtasks: texts('.microtasks .place'),
    ticks: texts('.ticks .place'),
    tasks: texts(':is(.tasks, .timers, .poll, .check) .place'),
    promises: [...document.querySelectorAll('.promise')].map((row) =>
      [texts('.label', row)[0], texts('.state bdi', row)[0], texts('.value', row)[0] ?? null]),
    printed: texts('.console samp'),
    overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
  };
}

function assertSame(shown, steps, index, source) {
  const step = steps[index];
  const places = (jobs = []) => jobs.filter(({ line }) => line).map(({ line }) => `:${line}`);
  const { stack, paused, marked, ...rest } = shown;
  assert.deepEqual(rest, {
    position: `Step ${step.step} of ${steps.length}`,
    text: step.text,
    line: step.line,
    microtasks: places(step.microtasks),
    ticks: places(step.ticks),
    tasks: places(step.tasks),
    promises: step.promises.map(({ name, state, value }) => [name, state, value ?? null]),
    printed: steps.slice(0, index + 1).flatMap(({ log }) => log ?? []),
    overflows: false,
  });
  if (step.column && step.end_line === step.line) {
    assert.equal(marked, [...source[step.line - 1]].slice(step.column - 1, step.end_column - 1).join(''));
  }
  assert.deepEqual(paused.map(({ place }) => place), places(step.paused));
  if (step.stack.length === 0) return;
  assert.deepEqual(stack.map(({ label, place }) => [label, place]),
    step.stack.map(({ label, line }) => [label, `:${line}`]));
  step.stack.forEach(({ variables = {} }, depth) => {
    const all = Object.entries(variables).map(([name, value]) => `${name} = ${value}`);
    const values = stack[depth].values.filter((value) => value.includes(' = '));
    assert.deepEqual(values, all.filter((value) => values.includes(value)));
    for (const name of ['id', 'n'].filter((each) => each in variables && depth === 0)) {
      assert.ok(values.includes(`${name} = ${variables[name]}`), `${name} at step ${step.step}`);
    }
  });
}

async function everyStepIsExplains(name, screen) {
  const steps = loopscope('explain', '--json', name).trim().split('\n').map((line) => JSON.parse(line));
  const source = FILES[name].split('\n');
  await open(exported(name), screen);
  for (let i = 0; i < steps.length; i++) {
    assertSame(await tab.call(shownStep), steps, i, source);
    await press('ArrowRight');
  }
  for (let i = steps.length - 1; i >= 0; i--) {
    assertSame(await tab.call(shownStep), steps, i, source);
    await press('ArrowLeft');
  }
}

/** The colour at the foot of each pane's square, once its sheets are decoded. */
const squares = () => tab.call(async () => {
  while (document.querySelector('[aria-busy="true"]')) await new Promise((done) => setTimeout(done));
  return [...document.querySelectorAll('canvas')].map((canvas) =>
    canvas.getContext('2d').getImageData(140, 140, 1, 1).data.slice(0, 3).join());
});
const [RED, BLUE] = ['255,0,0', '0,0,255'];

const quiz = pathToFileURL(path.join(folder, 'quiz.html')).href;
const checks = {
  'every step is that of explain, both ways': async () => {
    await everyStepIsExplains('quiz.js', DESKTOP);
    await everyStepIsExplains('ticks.cjs', PHONE);
  },

  'the program stays text': async () => {
    await open(`${quiz}#step=999`);
    assert.deepEqual(await tab.call(() => [document.title, document.images.length]), ['quiz.js', 0]);
    assert.deepEqual(tab.lines, []);
    assert.deepEqual(await tab.call(() => [...document.querySelectorAll('.source')].map((line) => line.textContent)),
      FILES['quiz.js'].trimEnd().split('\n'));
  },

  'a link names a step, and a finger moves on': async () => {
    await open(`${quiz}#step=7`, PHONE);
    assert.match(await textOf('.position'), /^Step 7 /);
    await tab.call(() => {
      for (const [type, clientX] of [['touchstart', 300], ['touchend', 100]]) {
        const target = document.querySelector('.says');
        const touches = [new Touch({ identifier: 1, target, clientX, clientY: 100 })];
        target.dispatchEvent(new TouchEvent(type, { touches, changedTouches: touches, bubbles: true }));
      }
    });
    assert.equal(await tab.call(() => location.hash), '#step=8');
    const next = await tab.call(() => document.querySelector('.next').getBoundingClientRect().toJSON());
    assert.ok(next.height >= 44 && next.bottom <= PHONE.height);
  },

  'a screen reader is told each step, and every control has a name': async () => {
    await open(`${quiz}#step=7`);
    assert.match(await textOf('.says[role="status"]'), /^Step 7 of \d+\. Line \d\. \S/);
    const { nodes } = await tab.send('Accessibility.getFullAXTree');
    const controls = nodes.filter(({ role }) => ['button', 'slider', 'combobox'].includes(role?.value));
    assert.ok(controls.length > 5);
    assert.deepEqual(controls.filter(({ name }) => !/\p{L}/u.test(name.value)), []);
  },

  'it follows light and dark': async () => {
    for (const [scheme, ground] of [['light', 'rgb(230, 233, 240)'], ['dark', 'rgb(15, 18, 25)']]) {
      await open(quiz, DESKTOP, scheme);
      assert.equal(await tab.call(() => getComputedStyle(document.documentElement).backgroundColor), ground);
    }
  },

  'Predict goes to the step that proves a guess wrong': async () => {
    await open(`${quiz}#predict`);
    const cards = await tab.call(() => [...document.querySelectorAll('.guess-card samp')].map((card) => card.textContent));
    const letter = (text) => String.fromCharCode(97 + cards.indexOf(text));
    assert.equal(await textOf('.console'), undefined);
    await press(letter('start'), letter('2'), 'Enter');
    assert.match(await textOf('.verdict'), /^Not quite\. Number 2 is “<\/script>.*”, not “2”\.$/);
    assert.match(await textOf('.console .new'), /^<\/script>/);
    await open(`${quiz}#predict`);
    await press(...loopscope('run', 'quiz.js').trim().split('\n').map(letter), 'Enter');
    assert.equal(await textOf('.verdict'), 'Right. That is the order.');
  },

  'a freeze plays with its pictures, timeline, notes and variants': async () => {
    await open(`${lesson}#at=400`);
    assert.equal(await textOf('h1'), 'A <b>freeze</b>');
    assert.match(await textOf('#notes'), /Watch the square/);
    assert.equal(await textOf('#variant-0'), 'SlowQuickThird');
    assert.deepEqual(await squares(), [RED, BLUE]);
    assert.match(await textOf('.status'), /^FROZEN/);
    assert.match(await textOf('.behind'), /Working.*Ready/);
    assert.match(await textOf('.timeline'), /click · 5\d\d ms.*\d\d dropped/);
    assert.equal(await textOf('.caption'), 'Now it works.');
    await press(' ');
    await tab.call(async () => {
      while (!location.hash.endsWith('at=900')) await new Promise(requestAnimationFrame);
    });
    assert.deepEqual(await squares(), [BLUE, BLUE]);
    await press('Home');
    assert.deepEqual(await squares(), [RED, RED]);
    await open(`${lesson}#variant=third&step=999`, PHONE);
    assert.equal(await textOf('.code h2'), 'quick.html');
    assert.deepEqual(await squares(), [BLUE]);
  },

  'a link to a step leaves both pages for Real speed': async () => {
    for (const [variant, both] of [['slow', 'slow&variant=quick'], ['quick', 'quick&variant=slow']]) {
      await open(`${lesson}#variant=${variant}&step=2`);
      await click('#view-play');
      assert.equal(await tab.call(() => location.hash), `#variant=${both}&at=0`);
    }
    await open(`${lesson}#variant=third&at=0`);
    assert.equal((await squares()).length, 1);
  },

  'embed can be added to the address of an open page': async () => {
    await open(`${lesson}#step=2`);
    await tab.call(() => new Promise((done) => {
      addEventListener('hashchange', () => done());
      location.hash = 'step=3&embed';
    }));
    await press('ArrowRight');
    assert.deepEqual(await tab.call(() =>
      [location.hash, document.querySelector('.title'), document.querySelector('#notes').hidden]),
    ['#variant=slow&step=4&embed', null, true]);
  },

  'Space and Enter are the view’s after a click on a button': async () => {
    await open(`${quiz}#predict`);
    await click('.guess-card');
    await press('Enter');
    assert.ok(await textOf('.verdict'));
    await open(`${quiz}#predict`);
    await click('#view-step');
    await press(' ');
    assert.equal(await textOf('.play'), 'Pause');
  },

  'a long run is abridged, and says so': async () => {
    await open(`${exported('flood.js')}#step=99999`);
    assert.match(await textOf('.notice'), /^The run is long, so [\d,]+ steps .* left out\./);
    assert.equal(await textOf('.console li:last-child'), '899');
    assert.equal(await textOf('.console li'), '… 772 lines are left out');
  },

  'it steps inside a sandboxed frame': async () => {
    const article = path.join(folder, 'article.html');
    fs.writeFileSync(article, '<iframe sandbox="allow-scripts" width=900 height=500></iframe>');
    await open(pathToFileURL(article).href);
    const reporter = `<script>document.querySelector('.next').click();
      parent.postMessage(document.querySelector('.position').textContent, '*')</script>`;
    // The page's own policy would refuse the reporter.
    const html = fs.readFileSync(new URL(quiz), 'utf8').replace(/<meta http-equiv[^>]*>/, '') + reporter;
    assert.match(await tab.call((text) => new Promise((done) => {
      addEventListener('message', ({ data }) => done(data));
      document.querySelector('iframe').srcdoc = text;
    }), html), /^Step 2 /);
  },

  'Persian runs from the right, and its code and time from the left': async () => {
    await open(`${exported('persian.js', '--lang', 'fa')}#step=999`);
    assert.match(await textOf('.position'), /^گام/);
    assert.ok(await left('h1', 'persian') > DESKTOP.width / 2);
    assert.ok(await left('.source', 'console') < await left('.source', 'قول'));
    assert.ok(await left('.source', 'قول') < await left('.source', '42'));
    assert.ok(await left('.console samp', '42') < await left('.console samp', 'قول'));
    assert.ok(await left('.transport', '←') < await left('.transport', '→'));
  },

  'Persian text keeps its place in markup, styles and templates': async () => {
    const file = path.join(folder, 'markup-export.html');
    loopscope('export', 'markup.html', '-o', file);
    await open(`${pathToFileURL(file).href}#step=1`);
    const lines = [['!', 'کن', 'شروع', '/button', '12', 'پایان'], ['الف', 'جیم'], ['سلام', ' ', '${']];
    for (const [i, texts] of lines.entries()) {
      const within = `.line:nth-child(${i + 1}) .source ${texts.includes(' ') ? '.token' : ''}`;
      const places = await Promise.all(texts.map((text) => left(within, text)));
      assert.deepEqual(places, [...places].sort((a, b) => a - b), texts.join(' '));
    }
  },

  'nothing but the pages themselves was fetched': () => {
    assert.deepEqual(tab.errors, []);
    assert.deepEqual(requests.filter((url) => !/^(data:|about:|file:.*\.html$)/.test(url)), []);
    assert.ok(requests.includes(quiz));
  },
};

try {
  tab.on('Network.requestWillBeSent', ({ request }) => requests.push(request.url));
  await tab.send('Network.enable');
  for (const [claim, check] of Object.entries(checks)) {
    try {
      await check();
    } catch (error) {
      console.error(`It is not so that ${claim}:\n${error.stack}`);
      process.exitCode = 1;
    }
  }
} finally {
  await browser.close();
}
