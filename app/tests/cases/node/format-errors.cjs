// Errors in the console. A stack names the machine's paths, so these have none.
Error.stackTraceLimit = 0;
class TimeoutError extends Error {}
class NamedError extends Error {
  name = 'NamedError';
  status = 504;
}
console.log(new Error('plain'), new TypeError(), new TimeoutError('slow'));
console.log(new NamedError('gateway'));
console.log(new Error('outer', { cause: new RangeError('inner') }));
console.log(new AggregateError([new Error('one'), 2], 'all failed'));
console.log({ error: new Error('nested') }, [new SyntaxError('listed')]);
console.log(String(new NamedError('text')), JSON.stringify(new NamedError('json')));
Promise.allSettled([1, Promise.reject(new Error('no'))]).then(console.log);

const target = { name: 'Custom', message: 'captured' };
Error.captureStackTrace(target);
console.log(target.stack);
try {
  (function recurse() { recurse(); })();
} catch (error) {
  console.log(error.name, error instanceof RangeError);
}
