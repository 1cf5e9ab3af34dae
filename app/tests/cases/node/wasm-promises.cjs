// WebAssembly's promises keep the process alive, and settle after the ticks and the microtasks.
const tick = () => Promise.resolve().then().then().then(() => process.nextTick(console.log, 'tick'));
WebAssembly.instantiate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])).then(async ({ module }) => {
  console.log('from bytes');
  tick();
  console.log(await WebAssembly.instantiate(module) instanceof WebAssembly.Instance);
});
tick();
