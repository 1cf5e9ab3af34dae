// How many ticks Promise.try takes for each thing that its callback can do.
Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"))
  .then(() => console.log("tick 3"));
Promise.try(() => Promise.resolve()).then(() => console.log("a promise"));
Promise.try(() => ({ then: (resolve) => resolve() })).then(() => console.log("a thenable"));
Promise.try((word) => word, "a value").then(console.log);
Promise.try(() => { throw new Error("a throw"); }).catch((error) => console.log(error.message));
