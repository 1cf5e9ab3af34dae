module.exports = { method() {}, unseen: true };
