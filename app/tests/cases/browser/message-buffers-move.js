// A buffer moves after the whole value has been read, and its views go with it.
function parcel() {
  const bytes = new Uint8Array([1, 2, 3, 4]);
  const tail = new DataView(bytes.buffer, 2);
  const kept = new Uint8Array([7]);
  return { bytes, kept, map: new Map([[tail, bytes]]), error: new Error('e', { cause: bytes.buffer }), get late() { bytes[3] = 9; } };
}
function describe(label, { bytes, kept, map, error }) {
  const [[tail, same]] = map;
  console.log(label, `${bytes}`, `${kept}`, tail.byteOffset, tail.getUint8(1), same === bytes, tail.buffer === bytes.buffer, error.cause === bytes.buffer);
}

let sent = parcel();
const { port1 } = new MessageChannel();
const copy = structuredClone(Object.assign(sent, { port1 }), { transfer: [sent.bytes.buffer, port1, new ArrayBuffer(0)] });
sent.kept[0] = 0;
describe('clone', copy);
console.log(sent.bytes.length, sent.kept.length, copy.port1 instanceof MessagePort);

sent = parcel();
try {
  structuredClone([sent, () => {}], { transfer: [sent.bytes.buffer] });
} catch (error) {
  console.log(error.name, sent.bytes.length);
}

const worker = new Worker('_transfer-worker.js');
worker.postMessage(sent, [sent.bytes.buffer]);
console.log(sent.bytes.length);
worker.onmessage = ({ data }) => {
  describe('worker', data);
  worker.terminate();
  worker.postMessage(data, [data.bytes.buffer]);
  console.log(data.bytes.length);
};
