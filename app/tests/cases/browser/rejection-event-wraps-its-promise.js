for (const promise of [1, null, {}, Promise.resolve()]) {
  const event = new PromiseRejectionEvent('x', { promise });
  console.log(event.promise instanceof Promise, event.promise === promise);
}
