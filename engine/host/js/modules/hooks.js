// What host/translation.c calls.
'use strict';

Object.assign(core.hooks, /** @type {Partial<Hooks>} */ ({
  translate: (path, text) => require('./translation.js').translate(path, text),
  nameUnsavedText: (path, text) => require('./translation.js').nameUnsavedText(path, text),
  translateAhead: (path, text) => require('./ahead.js').translateAhead(path, text),
}));
