// The language's own objects, as console.log shows them.
console.log(new Date(0), new Date(NaN), /a+/gi, Object.assign(/b/, { extra: 1 }));
console.log(new Number(1), new String('text'), new Boolean(false), Object(Symbol('s')), Object(2n));
console.log(new WeakMap(), new WeakSet());
console.log(new Uint8Array([1, 2]), new Float64Array(0), new BigInt64Array(1), new Uint8Array([1, 255]).buffer);
console.log(new DataView(new ArrayBuffer(2)));
console.log([1, , , 4], new Array(5), Object.assign([1], { label: 'x' }), 'abc'.match(/(?<middle>b)/));

const map = new Map([['a', 1], ['b', 2]]);
const started = map.keys();
started.next();
console.log(map.entries(), map.values(), started, new Set([1]).values(), new Set([1]).entries());
console.log([...started], started);
