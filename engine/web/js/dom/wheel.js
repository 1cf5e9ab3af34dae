'use strict';
// The page's side of the scrolling that the app does for it: see trace/wheel.h.

const { innerOf, isNode, page } = require('./wrapper.js');
const { scrollPosition, watchScrolling } = require('./geometry.js');

/** The window and the document, while they have such a listener. Either covers the viewport. */
const pageWide = new Set();

/** @type {(target: any, blocks: boolean) => void} Whether it has a wheel listener that is not passive. */
function setBlocksWheel(target, blocks) {
  if (target === globalThis || target === page.document) {
    pageWide[blocks ? 'add' : 'delete'](target);
    core.domSetBlocksWheel(innerOf(page.document).handle, pageWide.size > 0);
  } else if (isNode(target)) {
    core.domSetBlocksWheel(innerOf(target).handle, blocks);
  }
}

// As in Chromium, the distance is added to wherever a script has scrolled it meanwhile.
core.hooks.takeScroll = (element, byX, byY) => {
  const [x, y] = scrollPosition(element);
  watchScrolling(element, () => core.domScrollTo(innerOf(element).handle, x + byX, y + byY));
};

core.hooks.scrollAt = (x, y, deltaY) => {
  watchScrolling(core.domHitTest(x, y), () => core.domScrollWheel(x, y, 0, deltaY));
};

module.exports = { setBlocksWheel };
