// Draws a new picture in every frame, on whichever thread calls it.
function animate(canvas) {
  const pen = canvas.getContext("2d");
  requestAnimationFrame(function draw(now) {
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (let i = 0; i < 24; i++) {
      const y = 32 + 22 * Math.sin(now / 260 - i / 2.5);
      pen.fillStyle = `hsl(${18 + i * 9} 90% 58%)`;
      pen.beginPath();
      pen.arc(10 + i * 22, y, 8, 0, 2 * Math.PI);
      pen.fill();
    }
    requestAnimationFrame(draw);
  });
}
