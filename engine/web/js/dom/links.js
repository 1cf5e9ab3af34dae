'use strict';
// The parts of a link's address. Older libraries, such as jQuery, parse URLs with an <a>.
// https://html.spec.whatwg.org/multipage/links.html#api-for-a-and-area-elements

const { defineInterfaces } = require('../../../host/js/idl.js');
const { HTMLElement, attributeOf, reflect } = require('./element.js');

/** Null if it has no address, or one that is not valid. */
function urlOf(link) {
  const { URL } = require('../blob.js');
  const href = attributeOf(link, 'href');
  try {
    return href === null ? null : new URL(href, require('../session.js').address());
  } catch {
    return null;
  }
}

class HTMLAnchorElement extends HTMLElement {
  get href() { return urlOf(this)?.href ?? attributeOf(this, 'href') ?? ''; }
  set href(href) { this.setAttribute('href', href); }
  get origin() { return urlOf(this)?.origin ?? ''; }
  get text() { return this.textContent; }
  set text(text) { this.textContent = text; }
  toString() { return this.href; }
}
reflect(HTMLAnchorElement, 'target rel download');

for (const part of ['protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  Object.defineProperty(HTMLAnchorElement.prototype, part, {
    get() { return urlOf(this)?.[part] ?? (part === 'protocol' ? ':' : ''); },
    set(value) {
      const url = urlOf(this);
      if (url) this.href = Object.assign(url, { [part]: value }).href;
    },
    configurable: true,
  });
}
defineInterfaces(HTMLAnchorElement);

/** https://html.spec.whatwg.org/multipage/links.html#following-hyperlinks-2 */
function follow(link, { ctrlKey, metaKey, shiftKey, altKey }) {
  const href = attributeOf(link, 'href');
  if (href === null || /^javascript:\s*(void\W*0\W*|;)?$/.test(href)) return;
  const staysInWindow = /^(|_self|_top|_parent)$/i.test(link.target) && !link.hasAttribute('download') &&
    !(ctrlKey || metaKey || shiftKey || altKey);
  const url = urlOf(link);
  if (!url || !staysInWindow || !require('../history.js').navigate(url.href)) {
    core.warn(`Following a link (${href}) is not supported: the page stays as it is.`);
  }
}

module.exports = { HTMLAnchorElement, follow };
