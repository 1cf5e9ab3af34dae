// Where console.log breaks lines, groups items and gives up.
const range = (count) => Array.from({ length: count }, (_, i) => i);
console.log(range(7), range(30), range(103).map((i) => i * i));
console.log('the quick brown fox jumps over the lazy dog and runs away'.split(' '));
console.log(range(8).map((id) => ({ id, done: id % 2 === 0 })));
console.log({ a: { b: { c: { d: 1 } } }, list: [[[[1]]]], map: new Map([[1, { a: { b: {} , c: [1] } }]]) });
console.log({ text: `${'first line '.repeat(5)}\n${'second line '.repeat(5)}`, short: 'a\nb' });
console.log(["it's", 'say "hi"', `both ' and "`, 'all \' " `', '\t\0\x7f\\', '\ud800']);
console.log(['日本語', 'فارسی', 'українська', '😀', 'a', 'b', 'c', 'd']);

const node = { name: 'root', children: [] };
node.children.push({ parent: node });
node.self = node;
console.log(node);
console.dir({ a: { b: { c: { d: {} } } } }, { depth: null });
console.dir({ a: { b: {} } }, { depth: 0 });
