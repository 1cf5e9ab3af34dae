const show = require('./_show.cjs');
const hooks = require('perf_hooks');
const span = (...args) => { const { startTime, duration } = performance.measure('m', ...args); return [startTime, duration]; };
const observer = () => new PerformanceObserver(() => {});
const observed = (options, run) => new Promise((resolve) => {
  new PerformanceObserver((list, self, ...rest) => { self.disconnect(); resolve([list.getEntries().map((e) => [e.name, e.detail, e[0]]), rest]); }).observe(options);
  run?.();
});
performance.mark('a', { startTime: 2 });
performance.mark('b', { startTime: 5 });
show(
  () => [performance instanceof EventTarget, performance instanceof Performance, hooks.Performance === Performance, typeof hooks.PerformanceObserverEntryList],
  () => new Performance(), () => new PerformanceEntry(), () => performance.now.call({}), () => PerformanceEntry.prototype.name,
  () => performance.mark(), () => performance.mark('x', 1), () => performance.mark('x', { startTime: '1' }), () => performance.mark('x', { startTime: -1 }),
  () => performance.mark('nodeStart'), () => performance.clearMarks('loopStart'), () => performance.mark(Symbol()),
  () => new PerformanceMark('alone', { startTime: 1, detail: { a: 1 } }), () => JSON.stringify(performance.measure('m', 'a', 'b')),
  () => performance.measure(), () => performance.measure(1), () => span('none'), () => span(1, 5), () => span('a', 7), () => span({ duration: 1 })[0], () => span({ detail: 1 }, 'b'),
  () => span({ start: 1 }, 'b'), () => span({ start: 1, end: 2, duration: 1 }), () => span({ start: -1 }), () => span({ end: 'b', duration: 'a' }),
  () => performance.getEntriesByType(), () => performance.getEntriesByName(),
  () => new PerformanceObserver(), () => observer().observe(), () => observer().observe(null), () => observer().observe({ entryTypes: 'mark' }),
  () => observer().observe({ type: 'mark', entryTypes: ['mark'] }),
  () => { const o = observer(); o.observe({ type: 'mark' }); try { o.observe({ entryTypes: ['mark'] }); } finally { o.disconnect(); } },
  () => { const o = observer(); o.observe({ type: 'mark' }); o.disconnect(); o.observe({ entryTypes: [] }); },
  () => observed({ type: 'mark', buffered: true }),
  () => performance.timerify(1), () => performance.timerify(span, 1), () => performance.timerify(span, { histogram: {} }),
  () => { const f = performance.timerify(function add(x, y) {}); return [f.name, f.length]; },
  () => observed({ entryTypes: ['function'] }, () => performance.timerify(function f() {})(1, 2)),
  () => observed({ type: 'function', buffered: true }),
  () => hooks.monitorEventLoopDelay([]), () => hooks.monitorEventLoopDelay({ resolution: 0 }),
  () => hooks.monitorEventLoopDelay().percentile(0),
);
