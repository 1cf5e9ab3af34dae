// What save() and restore() keep. https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-state
'use strict';

const { IDENTITY } = require('./matrix.js');
const { isStyle, colorOf, colorText } = require('./styles.js');

/** C knows each of these by its place in the list. */
const COMPOSITING = `copy source-in source-out destination-in destination-atop source-over source-atop
  destination-over destination-out lighter xor clear multiply screen overlay darken lighten color-dodge
  color-burn hard-light soft-light difference exclusion hue saturation color luminosity`.split(/\s+/);
const CAPS = ['butt', 'round', 'square'];
const JOINS = ['miter', 'round', 'bevel'];
const BASELINES = ['alphabetic', 'top', 'hanging', 'middle', 'ideographic', 'bottom'];
const QUALITIES = ['low', 'medium', 'high'];
const ALIGNMENTS = ['start', 'end', 'left', 'right', 'center'];
const DIRECTIONS = ['ltr', 'rtl'];

const BLACK = 0x000000ff;

/** @typedef {{ mode: number, path: Float64Array, outer: Clip | null }} Clip */

const newState = () => ({
  matrix: IDENTITY,
  /** @type {Clip | null} */
  clip: null,
  /** @type {number[]} */
  dashes: [],
  /** @type {any} A colour, a gradient or a pattern. */
  fillStyle: BLACK,
  /** @type {any} */
  strokeStyle: BLACK,
  font: { text: '10px sans-serif', parts: [10, 400, 0, 0] },
  textAlign: 0,
  textBaseline: 0,
  direction: 0,
  globalAlpha: 1,
  globalCompositeOperation: COMPOSITING.indexOf('source-over'),
  imageSmoothingEnabled: true,
  imageSmoothingQuality: 0,
  lineWidth: 1,
  lineCap: 0,
  lineJoin: 0,
  miterLimit: 10,
  lineDashOffset: 0,
  shadowColor: 0,
  shadowBlur: 0,
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  filter: 'none',
});

/** @typedef {ReturnType<typeof newState>} State */

/** @type {(state: State) => Float64Array} For core.canvasSetPen. */
function packPen(state) {
  const m = state.matrix;
  const pen = [
    m[0], m[1], m[2], m[3], m[4], m[5], state.globalAlpha, state.globalCompositeOperation,
    state.imageSmoothingEnabled ? Math.min(1 + state.imageSmoothingQuality, 2) : 0,
    state.lineWidth, state.lineCap, state.lineJoin, state.miterLimit, state.lineDashOffset,
    state.shadowColor, state.shadowBlur, state.shadowOffsetX, state.shadowOffsetY,
  ];
  return new Float64Array(state.dashes.some(Boolean) ? pen.concat(state.dashes) : pen);
}

/** @type {(state: State, text: unknown) => TextLine} */
function lineOf({ font, direction, textAlign, textBaseline }, text) {
  const share = [direction, 1 - direction, 0, 1, 0.5][textAlign];
  return [`${text}`.replace(/[\t\n\f\r\0]/g, ' '), ...font.parts, direction === 1, share, textBaseline];
}

/** @type {(text: string) => State['font'] | undefined} */
function parseFont(text) {
  const families = /(?:[\d.]+(?:[a-z]+|%)|small(?:er)?|medium|larger?)(?:\s*\/\s*\S+)?\s+(\S.*)/i.exec(text)?.[1];
  const parts = families && core.parseFont(text);
  if (!families || !parts) return undefined;
  const [size, weight, , isItalic] = parts;
  const words = [isItalic && 'italic', weight === 700 ? 'bold' : weight !== 400 && weight, `${+size.toPrecision(6)}px`];
  const names = families.trim().replaceAll("'", '"').replace(/\s*,\s*/g, ', ').replace(/"([\w-]+)"/g, '$1');
  return { text: [...words.filter(Boolean), names].join(' '), parts };
}

/**
 * How a property is set and read. Where `take` gives undefined, the property stays as it was.
 * @typedef {{ take(value: any): unknown, give?(kept: any): unknown, isApartFromPen?: boolean }} Property
 */

/** @type {(isAllowed?: (number: number) => boolean) => Property} */
const number = (isAllowed = () => true) => ({ take: (value) => (Number.isFinite(+value) && isAllowed(+value) ? +value : undefined) });

/** @type {(names: string[]) => Property} */
const oneOf = (names) => ({
  take: (value) => (names.includes(`${value}`) ? names.indexOf(`${value}`) : undefined),
  give: (index) => names[index],
});

/** @type {Property} */
const STYLE = {
  take: (value) => (isStyle(value) ? value : colorOf(value)),
  give: (kept) => (typeof kept === 'number' ? colorText(kept) : kept),
  isApartFromPen: true,
};

/** @type {Record<string, Property>} */
const PROPERTIES = {
  fillStyle: STYLE,
  strokeStyle: STYLE,
  font: { take: (value) => parseFont(`${value}`), give: (font) => font.text, isApartFromPen: true },
  textAlign: oneOf(ALIGNMENTS),
  textBaseline: oneOf(BASELINES),
  direction: oneOf(DIRECTIONS),
  globalAlpha: number((alpha) => alpha >= 0 && alpha <= 1),
  globalCompositeOperation: oneOf(COMPOSITING),
  imageSmoothingEnabled: { take: Boolean },
  imageSmoothingQuality: oneOf(QUALITIES),
  lineWidth: number((width) => width > 0),
  lineCap: oneOf(CAPS),
  lineJoin: oneOf(JOINS),
  miterLimit: number((limit) => limit > 0),
  lineDashOffset: number(),
  shadowColor: { take: colorOf, give: colorText },
  shadowBlur: number((blur) => blur >= 0),
  shadowOffsetX: number(),
  shadowOffsetY: number(),
  filter: { take: (value) => void (`${value}` === 'none' || core.warn('The filter of a canvas is not supported.')) },
};

module.exports = { PROPERTIES, newState, packPen, lineOf };
