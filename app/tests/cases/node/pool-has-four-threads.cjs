// With four hashes on the pool, even the shortest job waits for one of them.
const { pbkdf2, pbkdf2Sync, randomBytes } = require('node:crypto');

const ROUNDS = 30000;
let hashed = 0;
for (let i = 0; i < 4; i++) pbkdf2('secret', `salt ${i}`, ROUNDS, 32, 'sha256', () => hashed++);
randomBytes(4, (error, bytes) => console.log(bytes.length, 'random bytes, after a hash:', hashed > 0));
process.on('exit', () => console.log(hashed, pbkdf2Sync('secret', 'salt', 2, 24, 'sha1').toString('hex')));
