'use strict';
// Script elements that hold or name TypeScript or JSX.

const { translate } = require('../../../host/js/modules/translation.js');

let inlineCount = 0;

/**
 * Enters a script into the run's sources, translated.
 * @param {string | null} url its src, which is a file
 * @param {string} text its own
 * @param {number} line where that begins in the page
 * @param {{extension?: string, isClassic: boolean}} how
 */
function addTranslatedScript(url, text, line, how) {
  const page = core.domMainPath();
  if (url === null) {
    const path = `${page} (translated script ${++inlineCount})`;
    const placed = '\n'.repeat(Math.max(line - 1, 0)) + text;
    translate(path, placed, how);
    return core.readSource(path, placed);
  }
  const path = core.resolveUrl(page, url);
  const own = core.readText(path);
  translate(path, own, core.needsTranslation(path) ? { isClassic: how.isClassic } : how);
  return core.readSource(path, own);
}

module.exports = { addTranslatedScript };
