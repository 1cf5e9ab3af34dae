// Each listener is a function that has never run, so it is compiled with next to no stack left.
addEventListener('error', (event) => event.preventDefault());
const target = new EventTarget();
function descend() {
  try {
    descend();
  } catch {
    target.addEventListener('ring', new Function('return function () { return [[[[[1]]]]]; }')(), { once: true });
    target.dispatchEvent(new Event('ring'));
  }
}
descend();
console.log('survived');
