// A port that closes itself still gets what arrives during its turn. One that was closed before gets nothing.
function scene(name, onMessage, start) {
  const { port1, port2 } = new MessageChannel();
  const seen = [];
  port2.on('message', (number) => {
    seen.push(number);
    onMessage(number, port1, port2);
  });
  start(port1, port2);
  return new Promise((resolve) => port2.on('close', () => resolve(console.log(name, seen.length, seen.slice(0, 6)))));
}
const send = (...numbers) => (port) => numbers.forEach((number) => port.postMessage(number));

(async () => {
  await scene('post, close', (n, other, own) => n === 1 && (other.postMessage(2), own.close()), send(1));
  await scene('close, post', (n, other, own) => n === 1 && (own.close(), other.postMessage(2)), send(1));
  await scene('chain', (n, other, own) => (n === 1 ? own.close() : n < 6 && other.postMessage(n + 2)), send(1, 2));
  await scene('from a microtask', (n, other, own) => n === 1 && (own.close(), queueMicrotask(() => other.postMessage(2))), send(1));
  await scene('endless', (n, other, own) => (own.close(), other.postMessage(n + 1)), send(1));
  await scene('closed before', () => {}, (other, own) => (send(1, 2, 3)(other), own.close()));
})();
