// A long list of listeners follows the rules of a short one.
for (const count of [4, 24]) {
  const target = document.createElement('div');
  let heard = [];
  const fire = () => {
    target.dispatchEvent(new Event('input'));
    console.log(heard.join(' '));
    heard = [];
  };
  const listeners = Array.from({ length: count }, (_, i) => () => heard.push(i));
  for (const listener of [...listeners, ...listeners]) target.addEventListener('input', listener);
  target.addEventListener('input', listeners[1], true);
  target.oninput = listeners[2];
  fire();
  target.removeEventListener('input', listeners[1]);
  target.removeEventListener('input', listeners[2]);
  target.removeEventListener('input', listeners[0]);
  target.addEventListener('input', listeners[0], { once: true });
  fire();
  fire();
  target.oninput = null;
  target.oninput = () => listeners.slice(1).forEach((listener) => target.removeEventListener('input', listener));
  for (const listener of listeners) {
    target.removeEventListener('input', listener);
    target.addEventListener('input', listener);
  }
  fire();
  target.addEventListener('input', listeners[3]);
  fire();
}
