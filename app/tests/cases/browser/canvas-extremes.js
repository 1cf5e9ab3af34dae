// A drawing that is very small, large or far away leaves the canvas and its clip in order.
const fresh = () => new OffscreenCanvas(20, 20).getContext('2d');
const alphaAt = (pen, x, y) => pen.getImageData(x, y, 1, 1).data[3];
const photo = new OffscreenCanvas(2000, 2000);
photo.getContext('2d').fillRect(0, 0, 2000, 2000);

const drawings = {
  'scale of 0': (pen) => { pen.scale(0, 0); pen.fillRect(0, 0, 9, 9); },
  'huge text': (pen) => { pen.scale(1e5, 1e5); pen.fillText('a', 1, 1); pen.strokeText('a', 1, 1); },
  'tiny image': (pen) => [0.01, 1e-3, 1e-6].forEach((side) => pen.drawImage(photo, 3, 3, side, side)),
  'tiny pattern': (pen) => {
    pen.fillStyle = pen.createPattern(photo, 'repeat');
    pen.scale(1e-6, 1e-6);
    pen.fillRect(0, 0, 3e6, 3e6);
  },
};
for (const [name, draw] of Object.entries(drawings)) {
  const pen = fresh();
  pen.rect(0, 0, 5, 5);
  pen.clip();
  pen.save();
  draw(pen);
  pen.restore();
  pen.fillRect(0, 0, 20, 20);
  console.log(name, alphaAt(pen, 4, 4), alphaAt(pen, 10, 10));
}

const pen = new OffscreenCanvas(400, 400).getContext('2d');
pen.lineWidth = 4;
for (const far of [1e3, 1e5, 1e7, 1e8]) {
  const hits = [[1, 0.5], [1, -0.1], [-0.1, 1], [-1, -1], [0.3, -1]].map(([dx, dy]) => {
    pen.clearRect(0, 0, 400, 400);
    pen.beginPath();
    pen.moveTo(200, 200);
    pen.lineTo(200 + dx * far, 200 + dy * far);
    pen.stroke();
    return alphaAt(pen, 200 + dx * 190, 200 + dy * 190) > 200;
  });
  console.log('a line that ends at', far, ...hits);
}
pen.fillRect(-1e9, 9, 2e9, 1);
console.log('a long strip', alphaAt(pen, 18, 8), alphaAt(pen, 18, 9), alphaAt(pen, 18, 10));

// A blob has the pixels of the moment of the call.
const blob = pen.canvas.convertToBlob();
pen.reset();
blob.then(createImageBitmap).then((bitmap) => {
  pen.drawImage(bitmap, 0, 0);
  console.log('blob', alphaAt(pen, 18, 9));
});
