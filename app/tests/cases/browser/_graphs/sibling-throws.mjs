import './slow.mjs';
import './throws.mjs';
console.log('never');
