const cook = (food, ms) => new Promise((resolve) => {
  setTimeout(() => resolve(food), ms);
});

async function breakfast() {
  const start = Date.now();
  const [eggs, toast] = await Promise.all([
    cook("eggs", 300),
    cook("toast", 200),
  ]);
  const took = Date.now() - start;
  console.log(eggs, "on", toast, "in", took, "ms");
}

breakfast();
