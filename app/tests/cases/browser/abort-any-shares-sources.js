// Each level reaches the first signal in twice as many ways.
const controller = new AbortController();
let { signal } = controller;
for (let level = 0; level < 40; level++) signal = AbortSignal.any([signal, AbortSignal.any([signal])]);
signal.onabort = () => console.log(signal.reason);
controller.abort('once');
