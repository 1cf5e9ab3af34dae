// Writes random statements, and holds the grammar that both hosts share.
//
// A rule is [weight, make] or [weight, make, allowed]. `make(w, scope)` gets the Writer and the
// scope, whose flags keep the program finite and free of races:
//   async     `await` may stand here
//   tasks     the code may queue tasks; an unhandled rejection counts as one
//   repeats   the code may run many times, so it must not trigger itself
import { createHash } from 'node:crypto';
import { js } from './program.mjs';

const MAX_DEPTH = 4;

export class Writer {
  #seed;
  #draws = 0;
  #labels = 0;
  #statementsLeft;

  constructor(seed, rules) {
    this.#seed = seed;
    this.rules = rules;
    this.#statementsLeft = this.between(10, 45);
  }

  /** A whole number from `low` to `high`, which depends on the seed and on nothing else. */
  between(low, high) {
    const hash = createHash('sha1').update(`${this.#seed} ${this.#draws++}`).digest();
    return low + (hash.readUInt32LE() % (high - low + 1));
  }

  pick(...choices) {
    return choices[this.between(0, choices.length - 1)];
  }

  oneIn(n) {
    return this.between(1, n) === 1;
  }

  /** Between `low` and `high` results of `make`. */
  some(low, high, make) {
    return Array.from({ length: this.between(low, high) }, make);
  }

  /** A quoted string that no other place in the program has. */
  label(word) {
    return `'${word} ${++this.#labels}'`;
  }

  log(word, ...expressions) {
    return js`console.log(${[this.label(word), ...expressions].join(', ')});`;
  }

  choose(rules, scope) {
    const allowed = rules.filter(([, , allows]) => !allows || allows(scope, this));
    let ticket = this.between(1, allowed.reduce((sum, [weight]) => sum + weight, 0));
    const [, make] = allowed.find(([weight]) => (ticket -= weight) <= 0);
    return make(this, scope);
  }

  statements(scope, low, high) {
    const inner = { ...scope, depth: (scope.depth ?? 0) + 1 };
    if (inner.depth > MAX_DEPTH) return [];
    const count = Math.max(0, Math.min(this.between(low, high), this.#statementsLeft));
    this.#statementsLeft -= count;
    return Array.from({ length: count }, () => this.choose(this.rules, inner));
  }

  /** The body of a callback: it logs, does more, and sometimes throws. */
  callback(word, scope, ...logged) {
    const body = [this.log(word, ...logged), ...this.statements({ ...scope, async: false }, 0, 3)];
    if (scope.tasks && this.oneIn(12)) body.push(js`throw new Error(${this.label('thrown')});`);
    return body;
  }

  asyncBody(scope) {
    return [this.log('async'), ...this.statements({ ...scope, async: true }, 1, 4)];
  }
}

export const tasks = (scope) => scope.tasks;
export const once = (scope) => !scope.repeats;

/** Values that take different numbers of microtasks to adopt. */
const VALUES = [
  [3, () => js`null`],
  [3, () => js`Promise.resolve()`],
  [1, () => js`Promise.resolve().then().then()`],
  [1, () => js`new Promise((resolve) => resolve(Promise.resolve()))`],
  [2, (w) => js`{ then(resolve) { ${w.log('thenable')} resolve(); } }`],
  [2, (w) => js`gates[${w.between(0, 1)}].promise`],
  [2, (w, s) => js`(async () => ${w.asyncBody(s)})()`],
  [1, () => js`(async () => Promise.resolve())()`],
  [1, (w) => js`Promise.reject(new Error(${w.label('rejected')}))`, tasks],
];

export const value = (w, scope) => w.choose(VALUES, scope);

const LINKS = [
  [6, (w, s) => js`.then(() => ${w.callback('then', s)})`],
  [2, (w, s) => js`.then(() => (${value(w, s)}))`],
  [1, (w, s) => js`.catch((error) => ${w.callback('catch', s, 'error.message')})`],
  [2, (w, s) => js`.finally(() => ${w.callback('finally', s)})`],
  [1, (w, s) => js`.then(async () => ${w.asyncBody(s)})`],
];

function chain(w, scope, head) {
  const links = w.some(1, 3, () => w.choose(LINKS, scope));
  return js`${links.reduce((left, link) => js`${left}${link}`, head)};`;
}

function combinator(w, scope) {
  const name = w.pick('all', 'race', 'allSettled', 'any');
  // The second value never rejects: engines word the message of an AggregateError differently.
  const values = js`[${value(w, scope)}, ${value(w, { ...scope, tasks: false })}]`;
  return chain(w, scope, js`Promise.${name}(${values})`);
}

function generator(w, scope) {
  const steps = w.some(1, 3, () => w.pick(
    () => js`yield ${value(w, scope)};`,
    () => js`await ${value(w, scope)};`,
    () => js`yield* [${value(w, scope)}];`,
    () => js`yield* (async function* () { yield 1; })();`,
    () => w.log('generator'))());
  return js`(async function* () ${[...steps, w.pick(js`return;`, js`return 1;`, js`yield 2;`)]})()`;
}

function forAwait(w, scope) {
  const source = w.oneIn(3) ? js`[${value(w, scope)}, 1]` : generator(w, scope);
  const body = [w.log('item'), ...(w.oneIn(4) ? [js`break;`] : [])];
  return js`for await (const item of ${source}) ${body}\n${w.log('iterated')}`;
}

/** Makes the statement that awaits an expression, so that the moment it resumes shows. */
export function awaiting(w, expression) {
  return js`await ${expression};\n${w.log('resumed')}`;
}

export const LANGUAGE_RULES = [
  [2, (w) => w.log('sync')],
  [6, (w, s) => js`queueMicrotask(() => ${w.callback('microtask', s)});`],
  [6, (w, s) => chain(w, s, js`Promise.resolve()`)],
  [3, (w, s) => chain(w, s, js`Promise.resolve(${value(w, s)})`)],
  [2, (w, s) => chain(w, s, js`new Promise((resolve) => ${[w.log('executor'), js`resolve(${value(w, s)});`]})`)],
  [2, combinator],
  [5, (w, s) => js`(async () => ${w.asyncBody(s)})();`],
  [2, (w, s) => chain(w, s, js`(async () => ${[...w.asyncBody(s), js`return ${value(w, s)};`]})()`)],
  [1, (w, s) => chain(w, s, js`${generator(w, s)}.${w.pick('next', 'return')}()`)],
  [3, (w) => js`gates[${w.between(0, 1)}].open();`],
  [30, (w, s) => awaiting(w, value(w, s)), (s) => s.async],
  [6, forAwait, (s) => s.async],
  [1, (w) => js`kept.rejected = Promise.reject(new Error(${w.label('kept')}));`, tasks],
  [2, (w) => js`kept.rejected?.catch(() => ${[w.log('caught')]});`, tasks],
];

export const LANGUAGE_HELPERS = {
  kept: 'const kept = {};',
  gates: 'const gates = [{}, {}];\n' +
    'for (const gate of gates) gate.promise = new Promise((resolve) => (gate.open = resolve));',
  busy: 'function busy(ms) {\n  const end = performance.now() + ms;\n' +
    '  while (performance.now() < end);\n}',
};

/** Far enough apart that the time between two statements cannot reorder them. */
export const DELAYS_MS = [3, 40];
