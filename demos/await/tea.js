const boil = () => new Promise((resolve) => {
  setTimeout(() => resolve("hot water"), 300);
});

async function makeTea(cups) {
  console.log("Kettle on");
  const water = await boil();
  console.log("Pour", cups, "cups of", water);
}

console.log("Tea time");
makeTea(2);
console.log("Find the biscuits");
