// An offset or a length that is small modulo 2^32 must not wrap into range where size_t is narrow.
const wrap = 2 ** 32;
const buffer = new ArrayBuffer(64);
const bytes = new Uint8Array(buffer).fill(7);

for (const action of [
    () => new Uint8Array(buffer, wrap, 1),
    () => new Uint8Array(buffer, 0, wrap + 1),
    () => new Float64Array(buffer, 0, wrap / 8 + 1),
    () => new Uint8Array({ length: wrap + 1 }),
    () => Uint8Array.from({ length: wrap + 1 }),
    () => new DataView(buffer, wrap),
    () => new DataView(buffer, 0, wrap + 1),
    () => new DataView(buffer).getInt8(wrap),
    () => new DataView(buffer).setInt32(wrap - 2, 0),
    () => bytes.set([1], wrap),
    () => bytes.set(bytes, wrap),
    () => bytes.set({ length: wrap + 1 }),
    () => bytes.with(wrap, 1),
    () => Atomics.store(bytes, wrap, 1),
    () => new ArrayBuffer(8, { maxByteLength: 16 }).resize(wrap + 8),
    () => new ArrayBuffer(8, { maxByteLength: 16 }).transfer(wrap + 8),
    () => new SharedArrayBuffer(8, { maxByteLength: 16 }).grow(wrap + 8),
])
    assertThrows(RangeError, action);

assertSame(bytes.at(wrap), undefined);
assertSame(bytes[wrap], undefined);
assertSame(bytes.indexOf(7, wrap), -1);
assertSame(bytes.subarray(wrap).length, 0);
assertSame(buffer.slice(0, wrap + 1).byteLength, 64);
bytes.fill(0, wrap, wrap + 8);
bytes[wrap] = 0;
assert(bytes.every(byte => byte === 7), "nothing was written");
