// Each mistake throws an error that names it.
const open = symbols => FFI.dlopen("libc.so.6", symbols);
const declare = (parameters, result = "void") => open({ abs: { parameters, result } }).symbols.abs;

assertThrows(Error, () => FFI.dlopen("libskipjack-absent.so", {}), "libskipjack-absent.so");
assertThrows(Error, () => open({ no_such: { parameters: [], result: "void" } }), "libc.so.6 has no symbol no_such");
for (const name of [undefined, 1, "", "libc.so.6\0"])
    assertThrows(TypeError, () => FFI.dlopen(name, {}), "is not the name of a library");
assertThrows(TypeError, () => FFI.dlopen("libc.so.6"), "object of signatures");

assertThrows(TypeError, () => open({ abs: "i32" }), "abs: a signature");
assertThrows(TypeError, () => open({ abs: { result: "i32" } }), "abs: 'parameters'");
assertThrows(TypeError, () => open({ abs: { parameters: [] } }), "no 'result'");
assertThrows(TypeError, () => open({ abs: { parameters: [], result: "i32", nonblocking: true } }), "nonblocking");
for (const type of ["int", "value", "context", "struct", "i32\0"])
    assertThrows(TypeError, () => declare([type]), "abs: unknown type");
assertThrows(TypeError, () => declare([4]), "4 is not a type");
assertThrows(TypeError, () => declare(["void"]), "cannot be void");
assertThrows(TypeError, () => declare([{ struct: ["void"] }]), "cannot be void");
assertThrows(TypeError, () => declare([{ struct: [] }]), "at least one field");
assertThrows(TypeError, () => declare(["...", "i32"]), "after a fixed parameter");
assertThrows(TypeError, () => declare(["i32", "...", "..."]), "comes once");
assertThrows(RangeError, () => declare(Array(128).fill("i32")), "more than 127 parameters");
const cyclic = { struct: [] };
cyclic.struct.push(cyclic);
assertThrows(RangeError, () => declare([cyclic]), "nest");
let wide = "u8";
for (let depth = 0; depth < 12; depth++)
    wide = { struct: Array(10).fill(wide) };
assertThrows(RangeError, () => declare([wide]), "more than 1024 fields");

const detached = new Uint8Array(4), detachedView = new DataView(detached.buffer);
detached.buffer.transfer();
const wrongTypes = {
    i32: [undefined, null, "1", true, {}, Symbol()],
    u64: ["1", null],
    f64: [1n, "1", undefined],
    bool: [0, null],
    pointer: [0, 4096, "text", {}, undefined, detached, () => {}],
    buffer: [[1], "text", 1n, detached, detached.buffer],
    function: [() => {}, Math.abs, new Uint8Array(1)],
    cstring: [1, undefined, "a\0b", new String("a")],
};
const outOfRange = {
    i8: [-129, 128], u8: [-1, 256], i16: [32768], u16: [65536n],
    i32: [2 ** 31, 0.5, NaN, Infinity], u32: [-1, 2 ** 32],
    i64: [2n ** 63n, -(2n ** 63n) - 1n, 2 ** 53], u64: [-1, -1n, 2n ** 64n],
    pointer: [2n ** 64n, -(2n ** 64n) + 1n],
};
for (const [ErrorType, table] of [[TypeError, wrongTypes], [RangeError, outOfRange]]) {
    for (const [type, values] of Object.entries(table)) {
        const call = declare(["i32", type]);
        for (const value of values)
            assertThrows(ErrorType, () => call(1, value), `abs: argument 2 (${type}) must be`);
    }
}
assertThrows(TypeError, () => declare(["buffer"])(detachedView), "detached");
assertThrows(TypeError, () => declare(["i32"])(), "argument 1 (i32) must be an integer, not undefined");
assertThrows(TypeError, () => declare(["i32", "...", "i32"])(1, 2, 3), "abs: the signature lists 2 arguments, not 3");
assertThrows(TypeError, () => new (declare([]))(), "constructor");

const takesPair = declare([{ struct: ["i32", "i32"] }]);
assertThrows(RangeError, () => takesPair(new Uint8Array(7)), "at least 8 bytes");
assertThrows(TypeError, () => takesPair([1]), "one item a field");
assertThrows(TypeError, () => takesPair([1, , ]), "(i32)");
assertThrows(TypeError, () => takesPair(null), "(struct)");

const library = open({ abs: { parameters: ["i32"], result: "i32" } });
const { symbols: { abs }, close } = library;
assertSame(abs(-1), 1);
close();
library[Symbol.dispose]();
assertThrows(Error, () => abs(-1), "abs: libc.so.6 has been closed");
assertThrows(Error, () => FFI.address(abs), "has been closed");

const nothing = { parameters: [], result: "void" };
assertThrows(TypeError, () => FFI.callback(nothing, 1), "not a function");
assertThrows(TypeError, () => FFI.callback({ parameters: ["i32", "..."], result: "void" }, () => {}), "variadic");
for (const address of [null, 0n, 8, new Uint8Array(1)]) {
    assertThrows(TypeError, () => FFI.view(address, 1), "FFI.view: argument 1");
    assertThrows(TypeError, () => FFI.function(address, nothing), "FFI.function: argument 1");
}
assertThrows(TypeError, () => FFI.view(8n), "FFI.view: argument 2");
assertThrows(RangeError, () => FFI.view(8n, -1), "FFI.view: argument 2");
assertThrows(RangeError, () => FFI.string(new Uint8Array(2), 3), "fewer than 3 bytes");
