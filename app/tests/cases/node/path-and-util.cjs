const path = require('node:path');
const util = require('node:util');

console.log(path.join('a', '..', '..', 'b/'), path.join(''), path.normalize('/a//b/../c/.'), path.resolve('/a', '/c', '../d'));
console.log(path.relative('/a/b', '/a/c/d'), path.dirname('a'), path.basename('/a/b.js/', '.js'), path.extname('.profile'));
console.log(path.parse('/a/b.tar.gz'), path.format({ dir: 'a', name: 'b', ext: '.c' }));

console.log(util.format('%s|%d|%i|%j|%O|%%|%s', [1, [2]], '0x10', 1.9, { a: 1 }, 'text'), util.format(1, '%s', 2));
console.log(util.inspect({ b: [1, 2, 3], a: { c: {} } }, { compact: false, depth: 1, maxArrayLength: 2, sorted: true }));
console.log([util.inspect({ a: 1, b: 'x' }, { colors: true })], { [util.inspect.custom]: (depth) => `custom ${depth}` });

const half = util.promisify((n, callback) => (n % 2 ? callback(new Error('odd')) : callback(null, n / 2)));
half(4).then(console.log);
half(3).catch((error) => console.log(error.message));
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code));
util.promisify(setImmediate)('promisified').then(console.log);
