const changed = (object, key, descriptor) => structuredClone(Object.defineProperty(object, key, descriptor));
console.log(typeof changed(new Error('e'), 'stack', { value: undefined }).stack);
console.log(typeof changed(new Error('e'), 'stack', { value: 1 }).stack);
console.log('cause' in changed(new Error('e'), 'cause', { get: () => 1 }));
for (const key of ['length', 'byteOffset', 'buffer']) console.log(`${changed(new Uint8Array([1, 2, 3]), key, { value: 1 })}`);
console.log(changed(new DataView(new ArrayBuffer(3)), 'length', { value: 1 }).byteLength);
