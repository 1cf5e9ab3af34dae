Promise.resolve().then(function promise() {
  console.log("promise");
});

process.nextTick(function tick() {
  console.log("tick");
});

console.log("script");
