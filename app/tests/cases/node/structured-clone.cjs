// What structuredClone copies, what it drops, and what it refuses.
const shared = { count: 1 };
const original = { shared, again: shared, when: new Date(0), pattern: /x/g, big: 1n, sparse: [1, , 3] };
original.all = new Map([[shared, new Set([original])]]);
const copy = structuredClone(original);
console.log(copy, copy.shared === copy.again, copy.shared === shared, copy.all.has(copy.shared));

class Point {
  x = 1;
  get y() { return 2; }
}
console.log(structuredClone([new Point(), { get now() { return 3; }, [Symbol('key')]: 1 }, Object('boxed'), -0]));

const error = structuredClone(Object.assign(new RangeError('far', { cause: 'why' }), { extra: 1 }));
console.log(error instanceof RangeError, error.message, error.cause, error.extra);

const bytes = Uint8Array.of(1, 2, 3, 4);
const [front, back] = structuredClone([bytes.subarray(0, 2), bytes.subarray(2)]);
console.log(front, back, front.buffer === back.buffer, structuredClone(Buffer.from('a')));
console.log(structuredClone(bytes, { transfer: [bytes.buffer] }), bytes.length);

for (const value of [() => {}, Symbol('s'), Promise.resolve(), new WeakMap(), { method() {} }, new Proxy({}, {})]) {
  try {
    structuredClone(value);
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}
