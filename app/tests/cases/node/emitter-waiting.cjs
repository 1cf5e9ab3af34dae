// events.once, events.on and captureRejections.
const { EventEmitter, on, once } = require('node:events');

(async () => {
  const emitter = new EventEmitter({ captureRejections: true });
  setImmediate(() => console.log('heard', emitter.emit('ready', 1, 2)));
  console.log(await once(emitter, 'ready'), emitter.eventNames());

  emitter.on('job', async () => { throw new Error('in a listener'); });
  emitter.emit('job');
  await once(emitter, 'never').catch((error) => console.log(error.message));

  const controller = new AbortController();
  const items = on(emitter, 'item', { signal: controller.signal });
  for (const item of ['a', 'b']) emitter.emit('item', item);
  controller.abort();
  try {
    for await (const item of items) console.log(item);
  } catch (error) {
    console.log(error.name, error.code, emitter.listenerCount('item'));
  }
})();
