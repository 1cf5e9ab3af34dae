const a = 1, rest = {};
module.exports = { a, 'b c': a, ...rest, ...require('./leaf.cjs'), d: String(a), unseen: a };
