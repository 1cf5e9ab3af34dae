function ding() {
  console.log("Ding! The popcorn is ready");
}

console.log("Start the microwave");
setTimeout(ding, 300);
console.log("Pick a film");
