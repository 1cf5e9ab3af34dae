import './ring-b.mjs';
import './ring-late.mjs';
console.log('never');
