const crypto = require('node:crypto');

for (const digest of ['md5', 'sha1', 'sha224', 'SHA-256', 'sha384', 'sha512', 'sha3-256', 'sha3-512']) {
  console.log(digest, crypto.createHash(digest).update('a').update('bc').digest('base64'));
  console.log(crypto.createHmac(digest, 'key'.repeat(60)).update('abc').digest('base64'));
  console.log(crypto.pbkdf2Sync('secret', 'salt', 600, 70, digest).toString('base64'));
}
console.log(crypto.pbkdf2Sync('', '', 1, 8, 'sha1'), crypto.createHmac('sha1', '').digest('hex'), crypto.createHash('md5').digest('hex'));
console.log(crypto.scryptSync('', '', 8, { N: 16, r: 1 }), crypto.scryptSync('a', 'b', 0, { N: 16 }));
for (const options of [{ N: 3 }, { N: 2 ** 20 }, { cost: -1 }]) {
  try { crypto.scryptSync('a', 'b', 8, options); } catch (error) { console.log(error.name, error.code); }
}
crypto.scrypt('secret', 'salt', 16, { cost: 64, blockSize: 2, parallelization: 2 }, (error, key) => {
  console.log(error ?? null, key);
  crypto.scrypt('secret', 'salt', 16, (_, usual) => console.log(usual));
});

for (const hash of [crypto.createHash('md5'), crypto.createHmac('md5', 'key')]) {
  console.log(hash.update('ff', 'hex').digest(null));
  for (const late of [() => hash.digest('hex'), () => hash.update('more')]) {
    try { console.log([late()]); } catch (error) { console.log(error.code); }
  }
}
const streamed = crypto.createHash('md5').end('a');
console.log(streamed.read().toString('hex'), streamed.digest('hex'));
const filled = crypto.randomFillSync(new Uint16Array(40), 20, 10);
console.log([[0, 20], [20, 30], [30, 40]].map((range) => filled.subarray(...range).some(Boolean)));
