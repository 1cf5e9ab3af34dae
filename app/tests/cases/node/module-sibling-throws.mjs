// One import throws while the other is at its await.
import './_awaits.mjs';
import './_throws.mjs';
console.log('never');
