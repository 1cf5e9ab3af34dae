// The types of script element that a browser leaves to a compiler in the page.
'use strict';

/** @type {Map<string, string>} To the extension that the text is translated as. Babel reads types too. */
module.exports = new Map([['text/babel', '.tsx'], ['text/jsx', '.jsx'], ['text/typescript', '.ts'], ['text/tsx', '.tsx']]);
