'use strict';
// Well-known parts of the DOM that are not here. Using one throws an error that names it.

/** By class. A name that ends in () is a method. */
const MISSING = {
  Element: `animate() getAnimations() attachShadow() requestFullscreen() setPointerCapture()
    releasePointerCapture() getAttributeNode() getAttributeNS() setAttributeNS() checkVisibility()
    computedStyleMap() setHTMLUnsafe() shadowRoot`,
  HTMLElement: 'outerText contentEditable draggable showPopover() hidePopover() togglePopover()',
  Document: `createElementNS() createRange() createTreeWalker() createNodeIterator()
    createAttribute() adoptNode() evaluate() execCommand() getSelection() getAnimations()
    startViewTransition() elementsFromPoint() open() close() cookie styleSheets adoptedStyleSheets
    fonts timeline doctype implementation`,
  HTMLCanvasElement: 'getContext() toDataURL() toBlob() transferControlToOffscreen()',
  HTMLImageElement: 'decode() complete naturalWidth naturalHeight',
  HTMLInputElement: `files validity checkValidity() reportValidity() setCustomValidity() stepUp()
    stepDown() setRangeText() labels indeterminate`,
  HTMLMediaElement: 'play() pause() load() currentTime requestVideoFrameCallback()',
  HTMLDialogElement: 'show() showModal() close()',
  HTMLIFrameElement: 'contentWindow contentDocument',
  HTMLFormElement: 'checkValidity() reportValidity()',
  HTMLSelectElement: 'value options selectedIndex add()',
  HTMLStyleElement: 'sheet',
  HTMLTableElement: 'rows tBodies insertRow() deleteRow()',
};

/** @param {Record<string, Function>} classes */
function defineMissing(classes) {
  for (const [owner, members] of Object.entries(MISSING)) {
    for (const member of members.split(/\s+/)) {
      const fail = () => {
        throw new TypeError(`${owner}.${member} is not supported by loopscope.`);
      };
      const descriptor = member.endsWith('()') ? { value: fail, writable: true } : { get: fail, set: fail };
      Object.defineProperty(classes[owner].prototype, member.replace('()', ''),
        { ...descriptor, configurable: true });
    }
  }
}

module.exports = { defineMissing };
