// Writes any value as Node's util.inspect does.
'use strict';

const { enclose, inColumns } = require('./inspect_layout.js');
const { colorize, formatKey, formatPrimitive } = require('./inspect_primitive.js');
const { shapeOf } = require('./inspect_shapes.js');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');

const defaultOptions = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};

/** One call of inspect: its options, and how far into the value it is. */
class Inspection {
  /** @param {Record<string, any>} options */
  constructor(options) {
    this.options = options;
    this.showHidden = options.showHidden;
    this.depth = options.depth ?? Infinity;
    this.maxArrayLength = options.maxArrayLength ?? Infinity;
    this.maxStringLength = options.maxStringLength ?? Infinity;
    this.breakLength = options.breakLength;
    // DEVIATION: `compact: true`, the layout of Node before 12, breaks lines as the default does.
    this.compact = options.compact === true ? Infinity : options.compact;
    this.numericSeparator = options.numericSeparator;
    /** @type {(text: string, style: string) => string} */
    this.stylize = options.colors ? colorize : (text) => text;
    this.indent = 0;
    /** @type {object[]} the objects that enclose the one being written */
    this.path = [];
    /** @type {Map<object, number>} */
    this.cycles = new Map();
    /** How deep the most recently opened object lies. */
    this.latestLevel = 0;
  }

  /**
   * @param {any} value
   * @returns {string}
   */
  value(value) {
    if (Object(value) !== value) return formatPrimitive(this, value);
    const proxy = core.proxyDetails(value);
    if (proxy && !proxy[0]) return this.stylize('<Revoked Proxy>', 'special');
    if (proxy && this.options.showProxy) return `Proxy ${this.value(proxy)}`;
    // Looking through a proxy keeps its traps from running.
    if (proxy && core.proxyDetails(proxy[0])) return this.value(proxy[0]);
    const object = proxy ? proxy[0] : value;
    return this.custom(object, value) ?? this.cycle(object) ?? this.object(object);
  }

  /**
   * A part of the object being written.
   * @param {unknown} value
   */
  nested(value) {
    this.indent += 2;
    const text = this.value(value);
    this.indent -= 2;
    return text;
  }

  /**
   * @param {any} object
   * @param {object} self
   */
  custom(object, self) {
    const method = this.options.customInspect && object[CUSTOM];
    if (typeof method !== 'function' || method === inspect) return undefined;
    if (object.constructor?.prototype === object) return undefined;
    const depth = this.depth - this.path.length;
    const result = method.call(self, depth, { ...this.options, stylize: this.stylize }, inspect);
    if (result === self) return undefined;
    if (typeof result !== 'string') return this.value(result);
    return result.replaceAll('\n', `\n${' '.repeat(this.indent)}`);
  }

  /** @param {object} object */
  cycle(object) {
    if (!this.path.includes(object)) return undefined;
    if (!this.cycles.has(object)) this.cycles.set(object, this.cycles.size + 1);
    return this.stylize(`[Circular *${this.cycles.get(object)}]`, 'special');
  }

  /** @param {any} object */
  object(object) {
    const shape = shapeOf(this, object);
    const bare = shape.base ? this.stylize(shape.base, shape.style ?? '') : shape.open + shape.close;
    if (!shape.items && shape.keys.length === 0) return bare;
    const level = this.path.length;
    if (level > this.depth) return this.stylize(shape.summary, 'special');

    this.latestLevel = level;
    this.path.push(object);
    const items = shape.items?.() ?? [];
    const properties = shape.keys.map((key) => this.property(object, key));
    this.path.pop();
    const entries = this.sorted(shape.list, items, properties);
    if (entries.length === 0) return bare;

    if (this.cycles.has(object)) {
      const label = this.stylize(`<ref *${this.cycles.get(object)}>`, 'special');
      shape.base = shape.base ? `${label} ${shape.base}` : label;
    }
    const rows = shape.list && entries.length > 6 ? this.rows(object, entries) : entries;
    const shallow = this.latestLevel - level < this.compact;
    return enclose(this, shape, rows, shallow && rows.length === entries.length);
  }

  /**
   * @param {boolean | undefined} isList
   * @param {string[]} items
   * @param {string[]} properties
   */
  sorted(isList, items, properties) {
    const { sorted } = this.options;
    if (!sorted) return items.concat(properties);
    const compare = sorted === true ? undefined : sorted;
    return isList ? items.concat(properties.sort(compare)) : items.concat(properties).sort(compare);
  }

  /**
   * @param {unknown[]} list
   * @param {string[]} entries
   */
  rows(list, entries) {
    if (!this.compact || this.options.compact === true) return entries;
    const numeric = entries.every((_, i) => ['number', 'bigint'].includes(typeof list[i]));
    return inColumns(this, entries, entries.length > this.maxArrayLength, numeric);
  }

  /**
   * @param {object} object
   * @param {string | symbol} key
   */
  property(object, key) {
    const enumerable = Object.getOwnPropertyDescriptor(object, key)?.enumerable ?? true;
    return `${formatKey(this, key, enumerable)}: ${this.propertyValue(object, key)}`;
  }

  /**
   * @param {any} object
   * @param {string | symbol} key
   */
  propertyValue(object, key) {
    const { get, set, value } = Object.getOwnPropertyDescriptor(object, key) ?? {
      value: object[key],
    };
    if (!get && !set) return this.nested(value);
    const label = [get && 'Getter', set && 'Setter'].filter(Boolean).join('/');
    if (!get || !this.options.getters) return this.stylize(`[${label}]`, 'special');
    const result = get.call(object);
    const text = this.nested(result);
    return Object(result) === result ? `[${label}] ${text}` : `[${label}: ${text}]`;
  }
}

/**
 * @param {unknown} value
 * @param {object | boolean | null} [options] or showHidden, in the old form with four arguments
 * @param {number | null} [depth]
 * @param {boolean} [colors]
 * @returns {string}
 */
function inspect(value, options, depth, colors) {
  const positional = Object.entries({ depth, colors }).filter(([, given]) => given !== undefined);
  const named = typeof options === 'boolean' ? { showHidden: options } : options;
  const all = { ...inspect.defaultOptions, ...Object.fromEntries(positional), ...named };
  return new Inspection(all).value(value);
}
inspect.custom = CUSTOM;
inspect.defaultOptions = defaultOptions;

module.exports = { inspect, Inspection };
