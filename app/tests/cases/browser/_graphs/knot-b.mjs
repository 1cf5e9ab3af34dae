import './knot-a.mjs';
await 0;
console.log('knot-b');
