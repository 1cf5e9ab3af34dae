'use strict';
// The element that the address's fragment names.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#scroll-to-the-fragment-identifier

const { URLSearchParams } = require('../../../host/js/url.js');
const { reveal, scrollElement } = require('./geometry.js');
const { innerOf, page } = require('./wrapper.js');

/** @type {any} What `:target` matches. */
let target = null;

/** Unlike decodeURIComponent, it takes any text. @param {string} text */
const percentDecode = (text) => new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';

/** @param {string} name */
const elementNamed = (name) => page.document.getElementById(name) ??
  [...page.document.querySelectorAll('a[name]')].find((link) => link.getAttribute('name') === name);

/** @param {string} fragment with its "#", or empty */
function markTarget(fragment) {
  const name = fragment.slice(1);
  if (target) core.domSetTarget(innerOf(target).handle, false);
  target = name ? elementNamed(name) ?? elementNamed(percentDecode(name)) : null;
  if (target) core.domSetTarget(innerOf(target).handle, true);
}

/** Marks the target, and brings it into view and into focus. @param {string} fragment */
function showFragment(fragment) {
  markTarget(fragment);
  if (target) {
    for (let inner = target; inner.parentElement; inner = inner.parentElement) {
      if (inner.parentElement.localName === 'details' && inner.localName !== 'summary') inner.parentElement.open = true;
    }
    core.domForceLayout('fragment');
    reveal(target, 'start');
    target.focus?.({ preventScroll: true });
  } else if (/^#(top)?$/i.test(percentDecode(fragment)) && core.domViewportScroll().some(Boolean)) {
    scrollElement(page.document.documentElement, [0, 0], false, 'fragment');
  }
}

module.exports = { markTarget, showFragment, percentDecode };
