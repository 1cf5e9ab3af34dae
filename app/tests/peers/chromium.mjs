// Runs pages in real Chromium: one browser, many tabs, the DevTools protocol over a pipe.
// The CHROMIUM variable names the executable if it is not `chromium` on PATH.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 120_000;
const FLAGS = [
  '--remote-debugging-pipe',
  '--no-first-run',
  '--disable-gpu',
  // A tab keeps its process and its frame from page to page, which makes loading much cheaper.
  '--disable-features=BackForwardCache,RenderDocument,ProactivelySwapBrowsingInstance',
  // Tabs that run side by side must all behave as the one in front.
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  // Nothing but the pages' own server is contacted.
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []), // Chromium refuses root otherwise.
];
const MEDIA_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
};

/** Serves the folders of the pages that were asked for, on a loopback port of its own. */
class Site {
  #folders = [];
  #server = http.createServer((request, response) => this.#answer(request, response));

  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
  }

  /** A script gets a page with an empty body, as it does in loopscope. */
  urlOf(file) {
    const folder = path.dirname(path.resolve(file));
    if (!this.#folders.includes(folder)) this.#folders.push(folder);
    const name = encodeURIComponent(path.basename(file)) + (file.endsWith('.html') ? '' : '?page');
    const { port } = this.#server.address();
    return `http://127.0.0.1:${port}/${this.#folders.indexOf(folder)}/${name}`;
  }

  #answer(request, response) {
    const send = (status, extension, body) => {
      const type = `${MEDIA_TYPES[extension] ?? 'text/plain'}; charset=utf-8`;
      response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
    };
    const [, index, name, query] = /^\/(\d+)\/([^/?]+)(\?.*)?$/.exec(request.url) ?? [];
    if (!this.#folders[index]) return send(404);
    if (query === '?page') {
      const type = name.endsWith('.mjs') ? ' type="module"' : '';
      return send(200, '.html', `<!doctype html><body><script${type} src="${name}"></script>`);
    }
    const file = path.join(this.#folders[index], path.basename(decodeURIComponent(name)));
    fs.readFile(file, (error, body) => (error ? send(404) : send(200, path.extname(file), body)));
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}

/** One tab. `lines` is what the page has logged since it was opened, `errors` what it threw. */
class Tab extends EventEmitter {
  lines = [];
  errors = [];

  constructor(browser, targetId, sessionId) {
    super();
    Object.assign(this, { browser, targetId, sessionId });
    this.on('Runtime.executionContextsCleared', () => Object.assign(this, { lines: [], errors: [] }));
    this.on('Runtime.consoleAPICalled', ({ type, args }) => {
      if (type !== 'log') return;
      this.lines.push(args.map((arg) => arg.description ?? String(arg.value)).join(' '));
      this.emit('line');
    });
    this.on('Runtime.exceptionThrown', ({ exceptionDetails: { exception, text } }) => {
      this.errors.push(exception?.description ?? text);
    });
  }

  send(method, params) {
    return this.browser.send(method, params, this.sessionId);
  }

  /** Waits for one event of the protocol. */
  next(event) {
    return once(this, event, { signal: AbortSignal.timeout(PATIENCE_MS) });
  }

  /** Loads an .html, .js or .mjs file. */
  async open(file) {
    const url = this.browser.site.urlOf(file);
    await Promise.all([this.next('Page.loadEventFired'), this.send('Page.navigate', { url })]);
  }

  /** Calls a function in the page with JSON arguments, and awaits its result. */
  async call(fn, ...args) {
    const { result, exceptionDetails } = await this.send('Runtime.evaluate', {
      expression: `(${fn})(...${JSON.stringify(args)})`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  /**
   * Makes real clicks, given as SELECTOR@MS, in order. It does not wait for the page between them,
   * since a frozen page must get them too; the promise settles once the page has handled them all.
   */
  async click(clicks) {
    const plan = clicks.map((click) => /^(.+)@(\d+)$/.exec(click).slice(1));
    const points = await this.call((selectors) => selectors.map((selector) => {
      const box = globalThis.document.querySelector(selector).getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }), plan.map(([selector]) => selector));
    await Promise.all(plan.map(async ([, ms], i) => {
      await sleep(Number(ms));
      await Promise.all(['mousePressed', 'mouseReleased'].map((type) =>
        this.send('Input.dispatchMouseEvent', { type, ...points[i], button: 'left', clickCount: 1 })));
    }));
  }

  async firstLine() {
    if (this.lines.length === 0) await this.next('line');
    return this.lines[0];
  }

  /** Resolves to the bytes of a picture of the page. */
  async screenshot(options = {}) {
    return Buffer.from((await this.send('Page.captureScreenshot', options)).data, 'base64');
  }

  async resize(width, height) {
    await this.send('Emulation.setDeviceMetricsOverride',
      { width, height, deviceScaleFactor: 1, mobile: false });
  }

  async close() {
    await this.browser.send('Target.closeTarget', { targetId: this.targetId });
  }
}

export class Chromium {
  site = new Site();
  #profile = fs.mkdtempSync(path.join(os.tmpdir(), 'loopscope-chromium-'));
  #calls = new Map();
  #tabs = new Map();
  #lastId = 0;
  #child;
  #exited;

  /** `window` is a file to show in a Wayland window; without one the browser is headless. */
  static async launch({ window, flags = [] } = {}) {
    const browser = new Chromium();
    await browser.site.listen();
    browser.#spawn(window
      ? ['--ozone-platform=wayland', '--window-size=1280,720', `--app=${browser.site.urlOf(window)}`]
      : ['--headless', '--no-startup-window', ...flags]);
    try {
      browser.version = (await browser.send('Browser.getVersion')).product;
    } catch (error) {
      await browser.close();
      throw error;
    }
    return browser;
  }

  get pid() {
    return this.#child.pid;
  }

  #spawn(flags) {
    const executable = process.env.CHROMIUM ?? 'chromium';
    this.#child = spawn(executable, [...FLAGS, `--user-data-dir=${this.#profile}`, ...flags],
      { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    this.#exited = once(this.#child, 'exit').then(
      ([status, signal]) => new Error(`${executable} ended (${signal ?? status})`),
      (error) => new Error(`cannot start ${executable}: ${error.message}`));
    this.#exited.then((error) => this.#calls.forEach(({ reject }) => reject(error)));
    for (const pipe of this.#child.stdio.slice(3)) pipe.on('error', () => {}); // The exit says more.

    let unread = '';
    this.#child.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
  }

  #receive({ id, result, error, sessionId, method, params }) {
    if (method) this.#tabs.get(sessionId)?.emit(method, params);
    else if (error) this.#calls.get(id)?.reject(new Error(error.message));
    else this.#calls.get(id)?.resolve(result);
  }

  send(method, params = {}, sessionId = undefined) {
    const id = ++this.#lastId;
    let timer;
    return new Promise((resolve, reject) => {
      timer = setTimeout(reject, PATIENCE_MS, new Error(`Chromium did not answer ${method}`)).unref();
      this.#calls.set(id, { resolve, reject });
      this.#child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    }).finally(() => {
      clearTimeout(timer);
      this.#calls.delete(id);
    });
  }

  async #attach(targetId) {
    const { sessionId } = await this.send('Target.attachToTarget', { targetId, flatten: true });
    const tab = new Tab(this, targetId, sessionId);
    this.#tabs.set(sessionId, tab);
    await Promise.all([tab.send('Page.enable'), tab.send('Runtime.enable')]);
    return tab;
  }

  async newTab() {
    const { targetId } = await this.send('Target.createTarget', { url: 'about:blank', newWindow: true });
    return this.#attach(targetId);
  }

  /** The tab of the window that `launch` opened. */
  async windowTab() {
    for (;;) {
      const { targetInfos } = await this.send('Target.getTargets');
      const page = targetInfos.find(({ type }) => type === 'page');
      if (page) return this.#attach(page.targetId);
      await sleep(20);
    }
  }

  async close() {
    this.#child.stdio[3].end(); // Chromium quits when its pipe closes.
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), 10_000);
    await this.#exited;
    clearTimeout(timer);
    this.site.close();
    fs.rmSync(this.#profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
