// The engine's errors that programs about the loop print have V8's names and words.
const show = (error) => console.log(`${error.name}: ${error.message}`);
const attempt = (action) => {
  try {
    action();
  } catch (error) {
    show(error);
  }
};
attempt(function recurse() { recurse(); });
attempt(() => { early; let early; });
attempt(() => { const n = 1; n = 2; });
Promise.any([Promise.reject(1)]).catch(show);
const cycle = Promise.resolve().then(() => cycle);
cycle.catch(show);
