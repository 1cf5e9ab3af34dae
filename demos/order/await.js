async function pack() {
  console.log("pack");
}

async function travel() {
  console.log("wake");
  await pack();
  console.log("board");
  await null;
  console.log("land");
}

setTimeout(() => console.log("hotel"));
travel();
Promise.resolve().then(function gate() {
  console.log("gate");
});
console.log("taxi");
