// require: its cache, its errors, and the names of built-in modules.
const path = require('path');
console.log(require.main === module, this === exports, module.loaded, path.basename(__filename), __dirname === module.path);
console.log(require('./_counter.cjs') === require(path.join(__dirname, '_counter.cjs')), module.children.length);
delete require.cache[require.resolve('./_counter.cjs')];
console.log(require('./_counter.cjs').next());
console.log(require('node:events') === require('events'), require('timers').setTimeout === setTimeout);
console.log(require('fs').promises === require('fs/promises'), require('util/types') === require('util').types);
for (const id of ['./_missing', 'no-such-package', 'node:no-such-module', '', 7]) {
  try {
    require(id);
  } catch (error) {
    console.log(error.name, error.code);
  }
}
