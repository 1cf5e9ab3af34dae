exports.own = 1;
if (!exports) module.exports = { ...require('./cycle.cjs'), ...require('./none.cjs'), ...require('fs') };
