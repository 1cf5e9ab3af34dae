const log = console.log;
const thrown = (action) => {
  try { action(); } catch (error) { return error.name; }
};
const colorOf = (source) => {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  pen.drawImage(source, 0, 0);
  return pen.getImageData(0, 0, 1, 1).data.join();
};

function inWorker() {
  onmessage = ({ data: { canvas, pixels } }) => {
    canvas.width = 40;
    const pen = canvas.getContext('2d');
    requestAnimationFrame((time) => {
      pen.putImageData(pixels, 0, 0);
      const spare = new OffscreenCanvas(3, 2);
      spare.getContext('2d').drawImage(canvas, 0, 0);
      const bitmap = spare.transferToImageBitmap();
      postMessage([`${pen} ${canvas.height} ${typeof time} ${pen.measureText('a').width > 0}`, bitmap], [bitmap]);
      postMessage([`the worker's bitmap is now ${bitmap.width} wide`]);
    });
  };
}

const element = document.body.appendChild(document.createElement('canvas'));
const canvas = element.transferControlToOffscreen();
const worker = new Worker(URL.createObjectURL(new Blob([`(${inWorker})()`])));
log(thrown(() => element.getContext('2d')), thrown(() => worker.postMessage(canvas)));
worker.postMessage({ canvas, pixels: new ImageData(Uint8ClampedArray.of(1, 2, 3, 255), 1) }, [canvas]);
log(canvas.width, thrown(() => canvas.getContext('2d')), thrown(() => worker.postMessage(canvas, [canvas])));

worker.onmessage = ({ data: [text, bitmap] }) => {
  log(text, bitmap ? `${bitmap.width} ${colorOf(bitmap)}` : '');
  if (bitmap) return;
  requestAnimationFrame(function look() {
    if (element.width === 40) log('the placeholder follows', colorOf(element));
    else requestAnimationFrame(look);
  });
};
