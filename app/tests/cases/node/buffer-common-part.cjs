// Buffer: encodings, shared memory, searching and numbers.
const text = Buffer.from('héllo wörld');
console.log(text, text.length, Buffer.byteLength('€'), JSON.stringify(text.subarray(0, 2)), Buffer.alloc(52, 'ab'));
for (const encoding of ['hex', 'base64', 'base64url', 'latin1', 'utf16le']) {
  console.log(encoding, text.toString(encoding), Buffer.from(text.toString(encoding), encoding).equals(text));
}
text.slice(0, 1).write('J');
console.log(`${text}`, text.indexOf('l'), text.lastIndexOf('l'), text.includes('wö'), text.toString('utf8', 7));
console.log(Buffer.concat([Buffer.of(1), Buffer.from([2, 259])], 4), [Buffer.from('b'), Buffer.from('a')].sort(Buffer.compare));

const numbers = Buffer.alloc(8);
console.log(numbers.writeUInt16BE(0x1234), numbers.writeInt32LE(-2, 2), numbers, numbers.readUInt32BE(), numbers.readInt8(2));
console.log(numbers.readUIntBE(0, 3), numbers.readIntLE(2, 3), numbers.writeUIntLE(0x010203, 5, 3));
for (const fail of [() => numbers.readDoubleLE(1), () => numbers.writeUInt8(256), () => text.toString('klingon')]) {
  try {
    fail();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
