module.exports = require('./tokens.cjs');
module.exports = require('./literal.cjs');
