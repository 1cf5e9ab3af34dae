// Distinct plain strings written through innerHTML within one task. Needs a DOM.
const N = 750000;
const div = document.body.appendChild(document.createElement("div"));
const start = performance.now();
for (let i = 0; i < N; i++) div.innerHTML = "n" + i;
console.log("inner-html " + Math.round(N * 1000 / (performance.now() - start)) + " writes/s");
