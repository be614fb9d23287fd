// C calling scripts.
const signatures = {
    qsort: { parameters: ["buffer", "usize", "usize", "function"], result: "void" },
    strcmp: { parameters: ["pointer", "pointer"], result: "i32" },
};
const { qsort, strcmp } = FFI.dlopen("libc.so.6", signatures).symbols;
const comparison = { parameters: ["pointer", "pointer"], result: "i32" };
const read = pointer => new Int32Array(FFI.view(pointer, 4))[0];

function sort(numbers, compare) {
    using callback = FFI.callback(comparison, compare);
    qsort(numbers, numbers.length, 4, callback);
    return [...numbers];
}

assertDeepEqual(sort(Int32Array.of(3, -1, 2, 10), (a, b) => read(a) - read(b)), [-1, 2, 3, 10]);

const words = Uint8Array.of(99, 0, 97, 0, 98, 0);
qsort(words, 3, 2, strcmp);
assertDeepEqual([...words], [97, 0, 98, 0, 99, 0], "a library's function is a function pointer");

// An exception waits until C returns, and no script runs meanwhile.
let count = 0;
assertThrows(EvalError, () => sort(Int32Array.of(4, 3, 2, 1), () => {
    count++;
    throw new EvalError("from the callback");
}), "from the callback");
assertSame(count, 1);
assertThrows(TypeError, () => sort(Int32Array.of(2, 1), function order() {}),
    "order: the result (i32) must be an integer, not undefined");
assertDeepEqual(sort(Int32Array.of(2, 1), (a, b) => {
    assertThrows(RangeError, () => sort(Int32Array.of(2, 1), () => { throw new RangeError(); }));
    return read(a) - read(b);
}), [1, 2], "an inner call has its own exception");

function recurse() {
    return sort(Int32Array.of(2, 1), recurse);
}
assertThrows(RangeError, recurse, /stack/i);

// Jobs wait for the script that called C.
let jobHasRun = false;
sort(Int32Array.of(3, 2, 1), () => {
    Promise.resolve().then(() => { jobHasRun = true; });
    assert(!jobHasRun);
    return 0;
});
assert(!jobHasRun);

// A callback that only C knows of lives until it is closed.
const triple = FFI.function(
    FFI.callback({ parameters: ["i32"], result: "i32" }, number => 3 * number).pointer,
    { parameters: ["i32"], result: "i32" });
gc();
gc();
assertSame(triple(14), 42);

// What a callback takes away from C stays until C returns.
const large = new Int32Array(new ArrayBuffer(1 << 20, { maxByteLength: 1 << 21 }));
large.set([3, 1, 2]);
const seen = new Set();
{
    using shrink = FFI.callback(comparison, (a, b) => {
        large.buffer.resize(0);
        gc();
        seen.add(read(a)).add(read(b));
        return read(a) - read(b);
    });
    qsort(large, 3, 4, shrink);
}
assertDeepEqual([...seen].sort(), [1, 2, 3]);

const library = FFI.dlopen("libc.so.6", signatures);
const closing = FFI.callback(comparison, () => {
    library.close();
    closing.close();
    gc();
    return 0;
});
assertThrows(Error, () => library.symbols.qsort(Int32Array.of(1, 2, 3), 3, 4, closing),
    "callback has been closed");
assertThrows(Error, () => closing.pointer, "callback has been closed");
assertThrows(Error, () => qsort(new Int32Array(2), 2, 4, closing), "callback has been closed");
closing.close();
