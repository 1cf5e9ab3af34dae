function slices(guests) {
  return guests * 3;
}
function pizzas(guests) {
  const needed = slices(guests);
  return needed / 6;
}
function party(guests) {
  const order = pizzas(guests);
  console.log("Pizzas to order:", order);
}

party(8);
