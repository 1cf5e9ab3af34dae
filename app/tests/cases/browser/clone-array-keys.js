// An array's copy has its holes and its other keys, whatever a getter does meanwhile.
const shrinking = [0, 1, 2];
Object.defineProperty(shrinking, 0, { get: () => shrinking.pop(), enumerable: true });
const holed = [0, 1, 2];
delete holed[1];
for (const array of [[], [5, 6], Object.assign([5], { x: 1 }), Object.assign(holed, { x: 1 }), new Array(2), shrinking]) {
  const copy = structuredClone(array);
  console.log(copy.length, JSON.stringify(Object.entries(copy)));
}
