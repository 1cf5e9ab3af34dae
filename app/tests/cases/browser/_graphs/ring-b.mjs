import './ring-a.mjs';
await 0;
console.log('ring-b');
