// close(), terminate(), a worker's own worker, and errors that reach the parent.
const urlOf = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

(async () => {
  const closing = new Worker(urlOf(`
    setTimeout(() => postMessage('timer after close'));
    close();
    postMessage('same task as close');
    Promise.resolve().then(() => postMessage('its microtask'));`));
  closing.onmessage = (event) => console.log(event.data);
  await next(closing, 'message');
  await sleep(100);

  const endless = new Worker(urlOf('postMessage(1); postMessage(2); for (;;);'));
  endless.onmessage = (event) => {
    console.log('terminating after', event.data);
    endless.terminate();
  };
  await next(endless, 'message');

  const outer = new Worker(urlOf(`
    const inner = new Worker(URL.createObjectURL(new Blob(['postMessage(20)'])));
    inner.onmessage = (event) => postMessage(event.data + 1);`));
  console.log('nested', (await next(outer, 'message')).data);

  const module = new Worker(urlOf('postMessage(await Promise.resolve(typeof this))'), { type: 'module' });
  console.log('module', (await next(module, 'message')).data);

  const failing = new Worker(urlOf('onmessage = (event) => { if (event.data) throw new RangeError("no"); postMessage("alive"); }'));
  failing.onerror = (event) => {
    event.preventDefault();
    console.log(event.message, event.lineno);
    failing.postMessage(false);
  };
  failing.postMessage(true);
  console.log((await next(failing, 'message')).data);
})();
