// exports.comment = 1
/* exports.block = 1 */
const text = ['exports.string = 1', `exports.template = ${(exports.substituted = { a: `${1}` }.a)} exports.tail = 1`];
if (text) /exports.regexp = ['/]/.test('');
exports.half = text.length / 2; exports.third = (1) / 3;
const other = { exports: {} };
other.exports.foreign = 1;
exports["q"] = 1;
module.exports['not a\x20name'] = 2;
exports . /* gap */ größe = 3;
if (!text) exports.toString = 4;
Object.defineProperty(exports, '__esModule', { value: true });
Object.defineProperty(exports, 'plain', { enumerable: true, get: function () { return text.length; } });
Object.defineProperty(exports, 'computed', { enumerable: true, get() { return text.length + 1; } });
