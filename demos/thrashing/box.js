// Moves the box a little on every frame.
requestAnimationFrame(function move(now) {
  const x = Math.abs((now / 4) % 1032 - 516);
  box.style.transform = `translateX(${x}px)`;
  requestAnimationFrame(move);
});
