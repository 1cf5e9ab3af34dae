// TextEncoder, TextDecoder, atob and btoa.
const encoder = new TextEncoder();
const bytes = encoder.encode('a€😀');
console.log(bytes, encoder.encode(), encoder.encode('\ud800'), encoder.encodeInto('a€😀', new Uint8Array(6)));

const decoder = new TextDecoder();
console.log([...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })).join('|'));
console.log(decoder.decode(bytes.buffer), decoder.decode(bytes.subarray(0, 3)), decoder.decode() === '');
console.log(escape(decoder.decode(Uint8Array.of(0xff, 0xc0, 0x80, 0xed, 0xa0, 0x80, 0xf0, 0x9f, 0x41))));
const marked = Uint8Array.of(0xef, 0xbb, 0xbf, 0x41);
console.log(decoder.decode(marked).length, new TextDecoder('UTF8', { ignoreBOM: true }).decode(marked).length);

console.log(btoa('héllo'), atob(' aOlsbG8 '), btoa(''), btoa(12));
for (const fail of [() => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(0xff)),
  () => new TextDecoder('nonsense'), () => decoder.decode('text'), () => btoa('€'), () => atob('a')]) {
  try {
    fail();
  } catch (error) {
    console.log(error.name, error.code);
  }
}
