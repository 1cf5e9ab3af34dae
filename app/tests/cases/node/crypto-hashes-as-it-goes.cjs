const hash = require('node:crypto').createHash('sha512');
const megabyte = Buffer.alloc(1 << 20);

function cpuTime(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

const updating = cpuTime(() => { for (let i = 0; i < 48; i++) hash.update(megabyte); });
let sum;
const digesting = cpuTime(() => (sum = hash.digest()));
console.log(sum.toString('base64'));
console.log('the work is in update:', digesting < updating);
