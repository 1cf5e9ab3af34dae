// Gives self_check.cpp things to look at whose answers are known.
'use strict';

/** @param {() => void} look */
function bareLoop(look) {
  look();
  for (;;) break;
}

const settled = Promise.resolve();
const idle = () => {};

// Each of these queues the jobs that self_check.cpp lists for it.
const jobs = {
  reactions() {
    settled.then(function fulfilled() {}, idle);
    Promise.reject().then(idle, function rejected() {});
    (async function awaiting() { await settled; })();
    new Promise((resolve) => resolve(settled)).then(idle);
  },
  finalCallback: () => settled.finally(function last() {}),
  unusedPromise() {
    settled.then(function first() { return settled; });
  },
  delegation() {
    const result = { done: false, value: new Promise(idle) };
    const source = /** @type {any} */ ({ [Symbol.asyncIterator]: () => ({ next: () => result }) });
    (async function* outer() { yield* source; })().next().then(function got() {});
  },
};

function hasOurWording() {
  const constant = 0;
  try {
    // @ts-expect-error It is meant to throw.
    constant = 1; // eslint-disable-line no-const-assign
  } catch (error) {
    return /** @type {Error} */ (error).message === 'Assignment to constant variable.';
  }
  return Boolean(constant);
}

function readsIterators() {
  const map = new Map([[0, 0], [1, 1], [2, 2], [3, 3]]);
  map.delete(0);
  const iterator = map.values();
  iterator.next();
  iterator.next();
  const [collection, method, taken] = core.iteratorDetails(iterator) ?? [];
  return collection === map && method === 'values' && taken === 2;
}

/**
 * @param {() => any} describeLatestJob
 * @param {(promises: unknown[], oldest: number, wanted: number) => any[]} findWaiters
 */
function describesPromises(describeLatestJob, findWaiters) {
  const pending = new Promise(idle);
  const all = Promise.all([pending, pending, pending]);
  const [, , waiter] = findWaiters([pending], 1, 3);
  const follower = new Promise((resolve) => resolve(pending));
  const adoption = describeLatestJob();
  const chained = Promise.resolve(idle).then(idle);
  const { state, value, result } = describeLatestJob();
  return waiter?.job === 1 && waiter.reaction.resolves === all && adoption?.result === follower &&
    adoption.thenable === pending && state === 'fulfilled' && value === idle && result === chained;
}

/** @param {(func: Function, name: string, ifNotSet: null) => unknown} capturedValue */
function readsScopes(capturedValue) {
  const local = 1;
  return capturedValue(() => local && idle, 'idle', null) === idle;
}

function readsProxies() {
  const parts = [{}, {}];
  return core.proxyDetails(new Proxy(parts[0], parts[1]))?.every((part, index) => part === parts[index]);
}

module.exports = { ...jobs, bareLoop, describesPromises, hasOurWording, readsIterators, readsProxies, readsScopes };
