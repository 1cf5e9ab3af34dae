// Moves the box, and counts how many of
// its moves fall into each frame.
let moves = 0;
let running = false;

// Working out a move takes 2 ms.
function moveBox() {
  const end = performance.now() + 2;
  while (performance.now() < end) {}
  const x = (++moves * 3) % 516;
  box.style.transform = `translateX(${x}px)`;
}

start.addEventListener("click", async () => {
  if (running) return;
  running = true;
  update();
  let twice = 0, none = 0;
  await new Promise(requestAnimationFrame);
  for (let i = 0; i < 160; i++) {
    const before = moves;
    await new Promise(requestAnimationFrame);
    if (moves - before > 1) twice++;
    if (moves === before) none++;
    label.textContent = `Frames with two ` +
      `moves: ${twice}, none: ${none}`;
  }
  running = false;
  console.log(label.textContent);
});
