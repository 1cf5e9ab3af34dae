// Makes the bars, and after Start calls grow() in every frame for two seconds.
const bars = Array.from({ length: 600 }, () => chart.appendChild(document.createElement("i")));
bars.forEach((bar, i) => (bar.style.width = `${i % 4 + 1}px`));

start.onclick = () => {
  const end = performance.now() + 2000;
  let rounds = 0;
  requestAnimationFrame(function next() {
    grow();
    label.textContent = `Round ${++rounds}`;
    if (performance.now() < end) requestAnimationFrame(next);
    else console.log("finished");
  });
};
