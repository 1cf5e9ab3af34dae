// Runs scenes one after another. Each line says in which tick of its turn it was printed.
let ticks = 0;
function countTicks() {
  ticks = 0;
  const count = () => ++ticks < 30 && process.nextTick(count);
  process.nextTick(count);
}
const show = (value) => (value instanceof Error ? `!${value.code ?? value.message}` : value?.pipe ? 'stream' : value);
const log = (...values) => console.log(`  ${ticks}:`, ...values.map(show));
const say = (label) => (...values) => log(label, ...values);

function watch(name, stream, events = 'end prefinish finish close error drain pause resume unpipe') {
  for (const event of events.split(' ')) stream.on(event, (value) => log(name, event, show(value) ?? ''));
  return stream;
}

async function play(scenes) {
  for (const [name, scene] of Object.entries(scenes)) {
    console.log(name);
    await new Promise((resolve) => setImmediate(() => {
      countTicks();
      resolve(scene());
    }));
    for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
  }
}

module.exports = { log, play, say, watch };
