function startOf(name) {
  try {
    return performance.measure('measure', name).startTime;
  } catch (error) {
    return error.name;
  }
}
for (const [name, startTime] of [['a', 9], ['a', 3], ['b', 0]]) performance.mark(name, { startTime });
new PerformanceMark('c', { startTime: 5 });
console.log(startOf('a'), startOf('b'), startOf('c'));
performance.clearMarks('a');
console.log(startOf('a'), startOf('b'));
performance.mark('a', { startTime: 1 });
console.log(startOf('a'));
performance.clearMarks();
console.log(startOf('a'), startOf('b'));
