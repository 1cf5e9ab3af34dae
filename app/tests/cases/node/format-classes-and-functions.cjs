// Classes, functions, accessors and objects without a prototype, as console.log shows them.
class Queue {
  #hidden = 0;
  items = [];
  static limit = 3;
}
class PriorityQueue extends Queue {}
console.log(Queue, PriorityQueue, class {}, new PriorityQueue());
console.log(function named() {}, () => {}, async function load() {}, function* steps() {}, async function* feed() {});
console.log(Object.assign(function retry() {}, { attempts: 2 }), Math.max, function job() {}.bind(null));
console.log({ get size() { return 1; }, set name(value) {}, get both() { return 1; }, set both(value) {} });
console.log(Object.create(null), Object.assign(Object.create(null), { a: 1 }), Object.create({ inherited: 1 }));
console.log({ [Symbol.toStringTag]: 'Tagged' }, new (class Task { get [Symbol.toStringTag]() { return 'Job'; } })());
console.log({ 'two words': 1, 2: 'digit', [Symbol('key')]: Symbol.iterator, $ok: 1n, "it's": -0 });
console.log(new (class Stack extends Array {})(2).fill(0), new (class Index extends Map {})([[1, 2]]));
console.log((function* () {})(), (async function* () {})(), [].values(), ''[Symbol.iterator]());
console.log((function () { return arguments; })(1, 'two'), JSON, Math.PI, new Proxy({ seen: true }, {}));
