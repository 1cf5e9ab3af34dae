// The pool reads this when it is first used.
process.env.UV_THREADPOOL_SIZE = 6;

const { pbkdf2 } = require('node:crypto');
const { stat } = require('node:fs');

let done = 0;
const elapsed = () => Math.round(performance.now());

for (let user = 1; user <= 5; user++) {
  pbkdf2('pw', 'salt', 1e5, 64, 'sha512', function hashed() {
    done++;
    console.log(`hash ${user} at ${elapsed()} ms`);
  });
}

// This takes no time, but it needs a thread too.
stat(__filename, function answered() {
  console.log(`stat, after ${done} hashes`);
});
