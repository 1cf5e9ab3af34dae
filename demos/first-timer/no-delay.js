function ding() {
  console.log("Ding! The popcorn is ready");
}

console.log("Start the microwave");
setTimeout(ding, 0);
console.log("Pick a film");
console.log("Find the remote");
