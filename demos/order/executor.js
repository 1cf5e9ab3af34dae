const kettle = new Promise((resolve) => {
  console.log("fill");
  setTimeout(function whistle() {
    resolve();
    console.log("whistle");
  });
  console.log("switch on");
});

kettle.then(function pour() {
  console.log("pour");
});

Promise.resolve().then(function cups() {
  console.log("cups");
});

console.log("wait");
