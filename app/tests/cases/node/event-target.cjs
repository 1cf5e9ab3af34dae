// Node's EventTarget and AbortSignal. What a listener throws comes back in a tick.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const target = new EventTarget();
const controller = new AbortController();
target.addEventListener('ping', () => { throw new Error('from a listener'); }, { once: true });
target.addEventListener('ping', { handleEvent: (event) => console.log('object', event.detail) }, { signal: controller.signal });
target.addEventListener('ping', (event) => {
  event.preventDefault();
  queueMicrotask(() => console.log('microtask'));
}, { capture: true });
console.log(target.dispatchEvent(new CustomEvent('ping', { detail: 1, cancelable: true })));

const either = AbortSignal.any([controller.signal, AbortSignal.timeout(60000)]);
either.onabort = () => console.log('either', either.reason);
controller.signal.addEventListener('abort', () => console.log('source'));
controller.abort('enough');
console.log(target.dispatchEvent(new CustomEvent('ping', { detail: 2 })), controller);
try {
  AbortSignal.abort().throwIfAborted();
} catch ({ name, code, message }) {
  console.log(name, code, message);
}
