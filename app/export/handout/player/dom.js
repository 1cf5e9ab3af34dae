// Builds elements. Text only ever becomes text nodes, so none of it is read as markup.
'use strict';

/** @typedef {Node | string | false | 0 | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number>} attributes or only its class
 * @param {...Child} children
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  const all = typeof attributes === 'string' ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) made.setAttribute(name, String(value));
  return fill(made, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return parent;
}

/**
 * @param {string | Record<string, string | number>} attributes
 * @param {() => void} act
 * @param {...Child} children
 */
function button(attributes, act, ...children) {
  const made = element('button', attributes, ...children);
  made.type = 'button';
  made.addEventListener('click', act);
  return made;
}

/**
 * @template {HTMLElement | SVGElement} Toned
 * @param {Toned} target
 * @param {string} tone
 */
function toned(target, tone) {
  target.style.setProperty('--tone', `var(--${tone})`);
  return target;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const STRING_OR_NAME = /('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[\p{L}\p{M}\p{N}_$\u200c\u200d]+)/u;

/**
 * Code, which runs from left to right whatever its strings and names do.
 * @param {string} text
 * @param {string} [className]
 */
function code(text, className = '') {
  const pieces = RIGHT_TO_LEFT.test(text) ? text.split(STRING_OR_NAME) : [text];
  return element('code', { class: className, dir: 'ltr' },
    ...pieces.map((piece) => (RIGHT_TO_LEFT.test(piece) ? element('bdi', {}, piece) : piece)));
}

/**
 * A panel with a heading, which names it for a screen reader too.
 * @param {string} className
 * @param {string} title
 * @param {HTMLElement} body
 * @param {HTMLElement} [count]
 */
function panel(className, title, body, count) {
  return element('section', { 'class': `card panel ${className}`, 'aria-label': title },
    element('h2', {}, element('span', {}, title), ' ', count), body);
}

/**
 * Scrolls `box`, and never the page, until `target` is in it.
 * @param {HTMLElement} box
 * @param {Element | null | undefined} target
 * @param {number} [margin] as a share of the box's height
 */
function reveal(box, target, margin = 0) {
  if (!target) return;
  const outer = box.getBoundingClientRect();
  const inner = target.getBoundingClientRect();
  const room = outer.height * margin;
  if (inner.bottom > outer.bottom - room) {
    box.scrollTop += Math.min(inner.bottom - outer.bottom + 2 * room, inner.top - outer.top);
  } else if (inner.top < outer.top + room) {
    box.scrollTop -= outer.top - inner.top + 2 * room;
  }
}

/**
 * Bars in a row that stretches to fit, with one path for each tone.
 * @param {number} width
 * @param {{ from: number, to: number, tone: string, inset?: number }[]} bars
 */
function barChart(width, bars) {
  const make = (/** @type {string} */ tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag);
  /** @type {Record<string, string>} */
  const paths = {};
  for (const { from, to, tone, inset = 0 } of bars) {
    paths[tone] = `${paths[tone] ?? ''}M${from} ${inset}H${to}V${1 - inset}H${from}z`;
  }
  const chart = make('svg');
  chart.setAttribute('viewBox', `0 0 ${width} 1`);
  chart.setAttribute('preserveAspectRatio', 'none');
  chart.setAttribute('aria-hidden', 'true');
  for (const [tone, outline] of Object.entries(paths)) {
    chart.appendChild(toned(make('path'), tone)).setAttribute('d', outline);
  }
  return chart;
}

/** @param {string[]} notes */
function notices(notes) {
  return notes.length > 0 && element('p', 'notice', [...new Set(notes)].join(' '));
}

module.exports = { RIGHT_TO_LEFT, barChart, button, code, element, fill, notices, panel, reveal, toned };
