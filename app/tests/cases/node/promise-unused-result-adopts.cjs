// Nothing uses the promise that these calls return, and it must still adopt the handler's result.
Promise.resolve().then(() => ({ then: () => console.log('adopted after then') }));
Promise.reject().catch(() => ({ then: () => console.log('adopted after catch') }));
const handled = Promise.reject(new Error('passed on'));
handled.catch(() => {});
Promise.resolve().then(() => handled);
process.on('unhandledRejection', (error) => console.log('unhandled:', error.message));
