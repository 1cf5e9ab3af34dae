const mix = (what) => what + " and eggs";
const decorate = (cake) => cake + " with icing";
const buyOne = () => "a shop cake";
const serve = (cake) => console.log("We eat", cake);
function bake(dough) {
  throw new Error("burnt!");
}

Promise.resolve("flour")
  .then(mix)
  .then(bake)
  .then(decorate)
  .catch(buyOne)
  .then(serve);
