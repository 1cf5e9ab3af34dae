// Runs into the limit of 50,000 steps, while timers, promises and paused calls pile up.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const orders = [];

async function ship(order) {
  await sleep(3_600_000 + ((order.id * 7919) % 10_007));
  order.shipped = true;
}

async function main() {
  for (let id = 1; ; id++) {
    const order = { id, items: ['tea', 'cup'], shipped: false };
    orders.push(order);
    ship(order).then(() => console.log('shipped', id));
    console.log('ordered', id);
    await sleep(5);
  }
}
main();
