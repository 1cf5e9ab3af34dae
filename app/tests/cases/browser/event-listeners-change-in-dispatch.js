// Listeners come and go while an event is on its way, in a short list and in one long enough to have an index.
const outer = document.body.appendChild(document.createElement('div'));
const button = outer.appendChild(document.createElement('button'));
const heard = [];
const report = (name) => console.log(name, heard.splice(0).join(' '));

for (const count of [3, 30]) {
  const type = `ping${count}`;
  const fire = () => button.dispatchEvent(new Event(type, { bubbles: true }));
  const listeners = Array.from({ length: count }, (_, i) => () => {
    heard.push(i);
    if (i > 0) return;
    listeners.slice(1, -1).forEach((each) => button.removeEventListener(type, each));
    button.addEventListener(type, listeners[1]);
    outer.addEventListener(type, listeners[2], { once: true });
  });
  [...listeners, ...listeners].forEach((each) => button.addEventListener(type, each));
  fire();
  report('removed and added');

  const controller = new AbortController();
  listeners.forEach((each) => button.addEventListener(type, each, { capture: true, signal: controller.signal }));
  button.addEventListener(type, () => controller.abort(), { capture: true, once: true });
  fire();
  report('before the abort');
  fire();
  report('after it');

  let depth = 0;
  button.addEventListener(type, function again() {
    heard.push(`once${depth}`);
    if (depth++ === 2) return;
    button.addEventListener(type, again, { once: true });
    fire();
  }, { once: true });
  button.addEventListener(type, { handleEvent: () => heard.push('object') }, { once: true });
  fire();
  report('nested');
}
console.log('end');
