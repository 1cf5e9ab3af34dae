// monitorEventLoopDelay sees a blocked loop, and an observer hears of a measure in an immediate.
const { PerformanceObserver, monitorEventLoopDelay, performance } = require('node:perf_hooks');

const delay = monitorEventLoopDelay({ resolution: 1 });
console.log(delay.enable(), delay.enable(), delay.count);
new PerformanceObserver((list) => console.log(list.getEntries().map(({ name, duration }) => [name, duration > 45])))
  .observe({ type: 'measure' });

function block() {
  performance.mark('start');
  for (const end = Date.now() + 50; Date.now() < end; );
  performance.measure('blocked', 'start');
  process.nextTick(() => console.log('tick'));
  setTimeout(() => console.log(delay.disable(), delay.max > 45e6, delay.percentile(100) === delay.max), 20);
}
(function waitForASample() {
  setTimeout(delay.count > 0 ? block : waitForASample, 5);
})();
