// Compiling settles in a later task; a module that is compiled already is instantiated at once.
// The module imports env.start, and calls it as its start function.
const bytes = () => new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 2, 13, 1, 3, 101, 110, 118, 5, 115, 116, 97, 114, 116, 0, 0, 8, 1, 0,
]);
const imports = { env: { start: () => console.log('start') } };
const failure = (promise) => promise.then(() => 'no error', (error) => error.name);
const ticks = async (label) => {
  for (let i = 0; i < 10; i++) await 0;
  console.log(label);
};

(async () => {
  const changing = bytes();
  const compiled = WebAssembly.compile(changing);
  changing.fill(0);
  ticks('microtasks come first');
  const module = await compiled;
  console.log(module instanceof WebAssembly.Module);

  const later = WebAssembly.instantiate(bytes().buffer, imports);
  console.log('called with bytes');
  console.log(Object.keys(await later).sort().join());

  const now = WebAssembly.instantiate(module, imports);
  console.log('called with a module');
  const counted = ticks('ten ticks');
  console.log(await now instanceof WebAssembly.Instance);
  await counted;

  console.log(await failure(WebAssembly.compile('text')));
  console.log(await failure(WebAssembly.compile(new Uint8Array(3))));
  console.log(await failure(WebAssembly.instantiate(bytes())));
  console.log(await failure(WebAssembly.instantiate(bytes(), { env: {} })));
  console.log(await failure(WebAssembly.instantiate(module, 1)));
  const response = (type, status) => new Response(bytes(), { status, headers: { 'content-type': type } });
  console.log(await failure(WebAssembly.compileStreaming(Promise.resolve(response('application/wasm')))));
  console.log(await failure(WebAssembly.instantiateStreaming(response('application/wasm'), imports)));
  console.log(await failure(WebAssembly.compileStreaming(response('text/plain'))));
  console.log(await failure(WebAssembly.compileStreaming(response('application/wasm', 404))));
  console.log(await failure(WebAssembly.compileStreaming(bytes())));
})();
