const { hash, scrypt, scryptSync, timingSafeEqual } = require('node:crypto');

console.log(hash('sha1', 'a'), hash('md5', Buffer.from('a'), 'base64'), hash('md5', 'a', 'buffer'));
console.log(timingSafeEqual(new Uint16Array([257]), new Uint8Array([1, 1]).buffer));
console.log(timingSafeEqual(new SharedArrayBuffer(1), Buffer.alloc(1)));
for (const encoding of ['nope', null]) {
  try {
    hash('md5', 'a', encoding);
  } catch (error) {
    console.log(error.code);
  }
}
for (const pair of [['a', 'a'], [Buffer.alloc(1)], [Buffer.alloc(1), Buffer.alloc(2)]]) {
  try {
    timingSafeEqual(...pair);
  } catch (error) {
    console.log(error.name, error.code);
  }
}
scrypt('secret', 'salt', 16, { N: 16 }, (error, key) => {
  for (const guess of ['secret', 'guess']) console.log(guess, timingSafeEqual(key, scryptSync(guess, 'salt', 16, { N: 16 })));
});
