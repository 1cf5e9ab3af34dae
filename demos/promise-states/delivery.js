const pizza = new Promise((resolve) => {
  setTimeout(function doorbell() {
    resolve("margherita");
    resolve("pineapple"); // too late
  }, 200);
});
const iceCream = new Promise((resolve, reject) => {
  const melt = () => reject("it melted");
  setTimeout(melt, 400);
});
const eat = (kind) => console.log("Yum,", kind);
const sigh = (why) => console.log("Oh no,", why);
pizza.then(eat);
iceCream.catch(sigh);
