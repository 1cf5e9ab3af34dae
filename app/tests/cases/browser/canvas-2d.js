const log = console.log;
const fresh = (width = 20, height = 20, alpha = true) =>
  Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', { alpha, willReadFrequently: true });
// Rasterizers round differently, so each channel is given in steps of 51.
const at = (pen, ...points) => points.map(([x, y]) => pen.getImageData(x, y, 1, 1).data.map((part) => Math.round(part / 51)).join('')).join(' ');
const thrown = (action) => {
  try { return `gave ${action()}`; } catch (error) { return error.name; }
};

let pen = fresh();
log(`${pen}`, pen.canvas.getContext('2d') === pen, pen.canvas.getContext('bitmaprenderer'), pen.canvas.getContext('3d'));
log(pen.fillStyle, pen.font, pen.shadowColor, pen.globalCompositeOperation, pen.textAlign, pen.textBaseline, pen.lineCap);
pen.save();
Object.assign(pen, { fillStyle: 'Teal', strokeStyle: 'rgb(1 2 3 / 50%)', font: "italic bold 12pt/2 'Fira Code',monospace", lineWidth: '3' });
Object.assign(pen, { fillStyle: 'nonsense', font: 'Arial', lineWidth: -1, globalAlpha: 2, lineJoin: 'wavy' });
pen.setLineDash([1, 2, 3]);
pen.translate(3, 4);
pen.scale(2, 2);
log(pen.fillStyle, pen.strokeStyle, pen.font, pen.lineWidth, pen.globalAlpha, pen.lineJoin, `${pen.getLineDash()}`, `${pen.getTransform()}`);
pen.restore();
log(pen.fillStyle, pen.getTransform().isIdentity);

pen.fillStyle = 'red';
pen.fillRect(0, 0, 10, 10);
pen.globalAlpha = 0.4;
pen.fillStyle = 'blue';
pen.fillRect(5, 5, 10, 10);
pen.clearRect(0, 0, 2, 2);
log('rectangles', at(pen, [0, 0], [3, 3], [7, 7], [12, 12], [-1, 30]));
pen.canvas.width = 20;
log('setting the width resets', at(pen, [3, 3]), pen.globalAlpha);

for (const operator of ['copy', 'source-in', 'source-out', 'source-atop', 'destination-over', 'destination-in', 'destination-out',
  'destination-atop', 'lighter', 'xor', 'multiply', 'screen', 'difference']) {
  pen = fresh();
  pen.fillStyle = 'yellow';
  pen.fillRect(0, 0, 10, 10);
  Object.assign(pen, { globalCompositeOperation: operator, fillStyle: 'cyan' });
  pen.fillRect(5, 5, 10, 10);
  log(operator, at(pen, [2, 2], [7, 7], [12, 12]));
}

pen = fresh();
pen.save();
pen.rect(0, 0, 10, 20);
pen.clip();
pen.save();
pen.translate(0, 10);
pen.clip(new Path2D('M0 0h20v10H0z'));
pen.fillRect(-50, -50, 99, 99);
pen.restore();
pen.fillStyle = 'lime';
pen.fillRect(0, 0, 20, 5);
pen.restore();
pen.fillRect(18, 0, 2, 2);
log('clips', at(pen, [5, 15], [15, 15], [5, 7], [5, 2], [15, 2], [19, 1]));

const map = (path, rule) => Array.from({ length: 49 }, (_, i) => +pen.isPointInPath(path, 1.1 + 3 * (i % 7), 1.2 + 3 * Math.floor(i / 7), rule)).join('');
for (const [name, ...args] of [['arc', 10, 10, 8, 0, 2], ['arc', 10, 10, 8, 0, 2, true], ['arc', 10, 10, 8, 0, 2 * Math.PI, true],
  ['ellipse', 10, 10, 9, 4, 1, 0, 7], ['roundRect', 0, 0, 20, 20, [12, 0]], ['roundRect', 20, 0, -20, 20, [15, 0, 0, 0]],
  ['arcTo', 20, 0, 20, 20, 12], ['quadraticCurveTo', 30, 0, 0, 20]]) {
  const path = new Path2D();
  if (/To$/.test(name)) path.moveTo(0, 0);
  path[name](...args);
  log(name, map(path));
}
log('svg', map(new Path2D('m2,10a8 8 0 1 0 8-8z')), map(new Path2D('M0 0C20 0 20 10 10 10S0 20 20 20L0 20')));
log('evenodd', map(new Path2D('M0 0H20V20H0zM5 5H15V15H5z'), 'evenodd'));

pen = fresh();
Object.assign(pen, { lineWidth: 4, lineDashOffset: 1 });
pen.setLineDash([5, 5]);
pen.moveTo(0, 10);
pen.lineTo(NaN, 0);
pen.lineTo(20, 10);
pen.stroke();
log('dashes', at(pen, [2, 9], [6, 9], [11, 11], [11, 13]), pen.isPointInStroke(2, 11), pen.isPointInStroke(2, 14));

for (const [kind, ...numbers] of [['Linear', 0, 0, 100, 0], ['Radial', 50, 50, 0, 50, 50, 50], ['Conic', 0, 50, 50], ['Linear', 5, 5, 5, 5]]) {
  pen = fresh(100, 100);
  pen.fillStyle = pen[`create${kind}Gradient`](...numbers);
  pen.fillStyle.addColorStop(1, 'blue');
  pen.fillStyle.addColorStop(0, 'red');
  pen.fillRect(0, 0, 100, 100);
  log(kind, at(pen, [20, 50], [50, 20], [80, 54]).replace(/[23]/g, '~'));
}

const tile = fresh(2, 1);
tile.putImageData(new ImageData(Uint8ClampedArray.of(255, 0, 0, 255, 0, 0, 255, 102), 2), 0, 0);
for (const repetition of ['repeat', 'repeat-x', 'no-repeat']) {
  pen = fresh();
  pen.fillStyle = pen.createPattern(tile.canvas, repetition);
  pen.fillRect(0, 0, 20, 20);
  log(repetition, at(pen, [1, 0], [4, 0], [4, 4]));
}
pen = fresh();
pen.imageSmoothingEnabled = false;
pen.drawImage(tile.canvas, 0, 0, 10, 10);
pen.drawImage(tile.canvas, 1, 0, 2, 1, 0, 10, 20, 5);
pen.drawImage(pen.canvas, 5, 0);
log('drawImage', at(pen, [2, 2], [12, 2], [2, 12], [17, 12]));

pen = fresh(60, 60);
Object.assign(pen, { shadowColor: 'lime', shadowOffsetX: 100, shadowBlur: 4 });
pen.fillRect(-90, 10, 30, 30);
log('shadow', at(pen, [25, 25], [55, 25]), pen.getImageData(41, 25, 1, 1).data[3] > 20);

pen = fresh(100, 40);
pen.font = '20px monospace';
const { width } = pen.measureText('ab');
pen.textAlign = 'center';
const inked = (x, y, across, down) => pen.getImageData(x, y, across, down).data.some(Boolean);
pen.textBaseline = 'top';
pen.fillText('HHHHHHHH', 50, 20, 40);
log('text', Math.round(width), pen.measureText('').width, inked(32, 20, 36, 20), inked(0, 0, 100, 18), inked(0, 0, 28, 40), inked(72, 0, 28, 40));

log(thrown(() => pen.arc(0, 0, -1, 0, 1)), thrown(() => pen.fillRect(1)), thrown(() => pen.getImageData(0, 0, 0, 1)),
  thrown(() => pen.drawImage({}, 0, 0)), thrown(() => pen.drawImage(fresh(0).canvas, 0, 0)), thrown(() => new ImageData(1e5, 1e5) && 1) !== 'gave 1',
  thrown(() => pen.createLinearGradient(0, 0, 1, 1).addColorStop(0, 'x')), thrown(() => pen.canvas.transferControlToOffscreen()));
pen.scale(0, 0);
pen.fillRect(0, 0, 1e300, 1e300);
pen.resetTransform();
pen.fillRect(-1e9, -1e9, 2e9, 2e9);
log('after a singular matrix', at(pen, [1, 1]));
pen = fresh(9, 9, false);
pen.clearRect(0, 0, 5, 5);
log('opaque', at(pen, [0, 0], [8, 8]));

tile.canvas.toBlob(async (blob) => {
  pen = fresh();
  pen.drawImage(await createImageBitmap(blob), 0, 0);
  log('toBlob', blob.type, at(pen, [0, 0], [1, 0]));
  pen.fillStyle = 'blue';
  pen.fillRect(0, 0, 20, 20);
  const image = Object.assign(new Image(), { src: pen.canvas.toDataURL('image/jpeg') });
  await image.decode();
  pen = fresh();
  pen.drawImage(image, 0, 0);
  log(image.src.slice(0, 23), at(pen, [9, 9]), fresh(0).canvas.toDataURL());
});
