const cook = (food, ms) => new Promise((resolve) => {
  setTimeout(() => resolve(food), ms);
});

async function breakfast() {
  const start = Date.now();
  const eggs = await cook("eggs", 300);
  const toast = await cook("toast", 200);
  const took = Date.now() - start;
  console.log(eggs, "on", toast, "in", took, "ms");
}

breakfast();
