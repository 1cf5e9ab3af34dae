setTimeout(() => console.log("harvest"));

queueMicrotask(function dig() {
  console.log("dig");
  queueMicrotask(function sow() {
    console.log("sow");
    queueMicrotask(function weed() {
      console.log("weed");
    });
  });
});

Promise.resolve()
  .then(() => console.log("rake"))
  .then(() => console.log("water"));
