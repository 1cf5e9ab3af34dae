function countdown(n) {
  if (n === 0) {
    console.log("Lift-off!");
    return;
  }
  console.log(n);
  countdown(n - 1);
  console.log("back in countdown", n);
}

countdown(2);
