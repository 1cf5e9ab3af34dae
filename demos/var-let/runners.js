for (var i = 0; i < 3; i++) {
  setTimeout(function varRunner() {
    console.log("var runner", i);
  }, 0);
}

for (let j = 0; j < 3; j++) {
  setTimeout(function letRunner() {
    console.log("let runner", j);
  }, 0);
}
