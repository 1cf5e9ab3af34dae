// CommonJS, with what Node adds to it.
'use strict';

const commonjs = require('../../host/js/modules/commonjs.js');
const { builtinModule } = require('./builtin_modules.js');
const { checkType, wrongValue } = require('./errors.js');

Object.assign(commonjs.platform, {
  builtin: builtinModule,
  checkId(/** @type {unknown} */ id) {
    checkType(id, 'string', 'id');
    if (id === '') throw wrongValue('id', 'must be a non-empty string', id);
  },
});

/** @param {any} from the path or URL of the file that requires */
const createRequire = (from) =>
  commonjs.createRequire(`${from}`.startsWith('file:') ? require('./file_url.js').fileURLToPath(from) : from);

const { isModule, load, platform } = commonjs;
module.exports = { createRequire, isModule, load, platform };
