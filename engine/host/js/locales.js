// SpiderMonkey builds a new formatter at each call that names a locale, which takes a hundred times as long as
// using it. V8 keeps the last one unless there are options, and so do these.
'use strict';

const { DateTimeFormat, NumberFormat, Collator } = Intl;
const { apply } = Reflect;
const { getTime } = Date.prototype;

/**
 * @param {any} prototype
 * @param {string} name
 * @param {(locale: string) => Function} make
 * @param {(self: any) => unknown} toPlain gives what the formatter takes, or undefined for the engine to deal with
 */
function keepFormatter(prototype, name, make, toPlain) {
  const original = prototype[name];
  const operands = original.length;
  /** @type {{locale: string, format: Function} | undefined} */
  let last;
  const { [name]: method } = {
    [name](/** @type {any[]} */ ...args) {
      const locale = args[operands];
      const isPlain = typeof locale === 'string' && args[operands + 1] === undefined &&
        (operands === 0 || typeof args[0] === 'string');
      const value = isPlain ? toPlain(this) : undefined;
      if (value === undefined) return apply(original, this, args);
      if (!last || last.locale !== locale) last = { locale, format: make(locale) };
      return last.format(value, args[0]);
    },
  };
  prototype[name] = Object.defineProperty(method, 'length', { value: operands });
}

/** @param {any} date */
function validTime(date) {
  const time = core.className(date) === 'Date' ? apply(getTime, date, []) : NaN;
  return Number.isNaN(time) ? undefined : time;
}

const DATE = { year: 'numeric', month: 'numeric', day: 'numeric' };
const TIME = { hour: 'numeric', minute: 'numeric', second: 'numeric' };
const DATE_METHODS = { toLocaleDateString: DATE, toLocaleTimeString: TIME, toLocaleString: { ...DATE, ...TIME } };

for (const [name, fields] of Object.entries(DATE_METHODS)) {
  keepFormatter(Date.prototype, name, (locale) => new DateTimeFormat(locale, /** @type {object} */ (fields)).format, validTime);
}
keepFormatter(Number.prototype, 'toLocaleString', (locale) => new NumberFormat(locale).format,
  (self) => (typeof self === 'number' ? self : undefined));
keepFormatter(String.prototype, 'localeCompare', (locale) => new Collator(locale).compare,
  (self) => (typeof self === 'string' ? self : undefined));
