const crypto = require('node:crypto');
const EventEmitter = require('node:events');
const fs = require('node:fs');
const path = require('node:path');

const mistakes = [
  () => setTimeout('code'),
  () => setInterval(null),
  () => setImmediate({}),
  () => process.nextTick(1),
  () => queueMicrotask(),
  () => process.exit('soon'),
  () => (process.exitCode = 1.5),
  () => process.hrtime(1),
  () => process.stdout.write(1),
  () => process.emitWarning(1),
  () => process.on('exit'),
  () => new EventEmitter().emit('error', 'text'),
  () => new EventEmitter().setMaxListeners(-1),
  () => new MessageChannel().port1.postMessage(),
  () => fs.readFile(__filename, 'utf8'),
  () => fs.readFileSync(),
  () => fs.readFileSync(__filename, 'klingon'),
  () => path.join('a', 1),
  () => require('node:util').promisify(1),
  () => Buffer.from(1),
  () => Buffer.alloc(-1),
  () => crypto.pbkdf2('secret', 'salt', 1, 8, 'sha1'),
  () => crypto.pbkdf2Sync('secret', 'salt', 0, 8, 'sha1'),
  () => crypto.randomBytes(-1),
];
for (const mistake of mistakes) {
  try {
    mistake();
    console.log('accepted');
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}
