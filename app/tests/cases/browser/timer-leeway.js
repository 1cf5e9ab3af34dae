// Only short timers are precise. Other delayed tasks give way to those due up to 8 ms after them.
setTimeout(() => console.log("setTimeout, 2 ms"), 2);
scheduler.postTask(() => console.log("postTask, 1 ms"), { delay: 1 });
const signal = AbortSignal.timeout(1);
signal.onabort = () => console.log("AbortSignal.timeout, 1 ms");
setTimeout(() => console.log("setTimeout, 25 ms"), 25);
const end = performance.now() + 40;
while (performance.now() < end);
