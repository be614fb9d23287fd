// Views follow their buffer through resizing and detaching, across collections.
const buffer = new ArrayBuffer(8, { maxByteLength: 1 << 20 });
const tracking = new Uint16Array(buffer, 2), fixed = new Uint8Array(buffer, 4, 4), view = new DataView(buffer);
const kept = [];
for (let index = 0; index < 2000; index++) {
    const part = tracking.subarray(1);
    if (index % 100 === 0)
        kept.push(part);
    if (index === 1000)
        $262.gc();
}
fixed.set([1, 2, 3, 4]);
for (const length of [16, 100000, 1 << 20, 8]) {
    buffer.resize(length);
    assertSame(tracking.length, length / 2 - 1);
    assertSame(view.getUint32(4), 0x01020304);
    assert(kept.every(part => part.length === length / 2 - 2 && part[0] === 0x0201));
}
buffer.resize(6);
assertDeepEqual([fixed.length, fixed.byteOffset, fixed[0]], [0, 0, undefined]);
assertThrows(TypeError, () => fixed.fill(0), "out of its buffer's bounds");
buffer.resize(8);
assertDeepEqual([...fixed], [1, 2, 0, 0], "bytes that come back are zero");

assertThrows(RangeError, () => buffer.transfer(1 << 21));
assertSame(buffer.detached, false, "a refused transfer loses nothing");

for (const length of [0, 4, 100000]) {
    const bytes = new Uint8Array(length).fill(7), part = bytes.subarray(1);
    const moved = new Uint8Array(bytes.buffer.transfer(length + 1));
    $262.gc();
    assertDeepEqual([bytes.length, part.length, bytes[0], bytes.buffer.detached], [0, 0, undefined, true]);
    assertSame(moved.indexOf(0), length);
    assertThrows(TypeError, () => part.at(0), "detached");
}

const other = $262.createRealm().global;
const getBuffer = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), "buffer").get;
assert(getBuffer.call(new other.Int8Array(1)) instanceof other.ArrayBuffer);
