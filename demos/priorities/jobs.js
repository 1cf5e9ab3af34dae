// The jobs, which both pages hand to their
// own schedule(kind, job), and the monitor.
start.onclick = () => {
  label.textContent = "Working…";
  worstLag = 0;
  for (let i = 1; i <= 100; i++) {
    schedule("analytics", () => {
      crunch(4);
      if (i === 100) finish("analytics");
    });
    schedule("data", () => {
      crunch(8);
      if (i === 100) finish("data");
    });
  }
};

ping.onclick = (click) => {
  schedule("input", function answer() {
    const ms = since(click.timeStamp);
    label.textContent = `Ping took ${ms} ms`;
    console.log(label.textContent);
  });
};

// Loop lag is how late a timer runs.
let worstLag = 0;
(function monitor() {
  const due = performance.now() + 50;
  setTimeout(() => {
    worstLag = Math.max(worstLag, since(due));
    lag.textContent = `lag ${worstLag} ms`;
    monitor();
  }, 50);
})();

function finish(kind) {
  console.log(`${kind} done, ` +
    `lag ${worstLag} ms`);
}

function since(time) {
  return Math.round(performance.now() - time);
}

function crunch(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end) {}
}
