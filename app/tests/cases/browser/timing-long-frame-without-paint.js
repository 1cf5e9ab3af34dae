const busy = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
new PerformanceObserver((list) => {
  for (const { scripts: [script], renderStart, blockingDuration, duration } of list.getEntries()) {
    if (script?.duration >= 79) console.log(script.invoker, script.invokerType, renderStart, Math.abs(duration - 50 - blockingDuration) < 2);
  }
}).observe({ type: "long-animation-frame" });
requestAnimationFrame(() => setTimeout(async () => {
  busy(80);
  await fetch("_planets.json");
  busy(80);
}, 200));
