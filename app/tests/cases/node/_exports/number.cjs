module.exports = { one: 1, unseen: true };
