// The dependent signal is marked as aborted before it has had its turn.
const controller = new AbortController();
const signal = AbortSignal.any([controller.signal]);
controller.signal.onabort = () => scheduler.postTask(() => console.log('ran'), { signal }).catch((error) => console.log(error.name));
signal.onabort = () => console.log('dependent aborted');
controller.abort();
console.log('returned');
