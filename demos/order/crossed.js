Promise.resolve().then(function chop() {
  console.log("chop");
  setTimeout(() => console.log("serve"));
});

setTimeout(function fry() {
  console.log("fry");
  queueMicrotask(function stir() {
    console.log("stir");
    setTimeout(() => console.log("wash"));
  });
});

setTimeout(async function taste() {
  console.log("taste");
  await null;
  console.log("salt");
});
