// Calls into the C library with each kind of argument and result.
const libm = FFI.dlopen("libm.so.6", {
    cos: { parameters: ["f64"], result: "f64" },
    powf: { parameters: ["f32", "f32"], result: "f32" },
    ldexp: { parameters: ["f64", "i32"], result: "f64" },
    frexp: { parameters: ["f64", "buffer"], result: "f64" },
    llround: { parameters: ["f64"], result: "i64" },
    nan: { parameters: ["cstring"], result: "f64" },
    nanf: { parameters: ["cstring"], result: "f32" },
}).symbols;

assertSame(libm.cos(0), 1);
assertSame(libm.cos.name, "cos");
assertSame(libm.powf.length, 2);
assertSame(libm.powf(1.1, 1), Math.fround(1.1));
assertSame(libm.ldexp(-0, 3), -0);
assertSame(libm.ldexp(3, -1), 1.5);
assertSame(libm.llround(-(2 ** 62)), -(2n ** 62n));
assertDeepEqual([0, Math.PI].map(libm.cos), [1, -1], "extra arguments are ignored");
assertSame(libm.nan("0xfffffffffffff"), NaN);
assertSame(libm.nanf("0x3fffff"), NaN);

const exponents = new Int32Array(3);
assertSame(libm.frexp(48, exponents.subarray(1)), 0.75);
libm.frexp(1024, new DataView(exponents.buffer, 8));
libm.frexp(2, exponents.buffer);
assertDeepEqual([...exponents], [2, 6, 11]);

const libc = FFI.dlopen("libc.so.6", {
    strlen: { parameters: ["cstring"], result: "usize" },
    strchr: { parameters: ["cstring", "i32"], result: "cstring" },
    strtoull: { parameters: ["cstring", "pointer", "i32"], result: "u64" },
    htonl: { parameters: ["u32"], result: "u32" },
    htons: { parameters: ["u16"], result: "u16" },
    close: { parameters: ["i32"], result: "i32" },
    malloc: { parameters: ["usize"], result: "pointer" },
    free: { parameters: ["pointer"], result: "void" },
    memchr: { parameters: ["pointer", "i32", "usize"], result: "pointer" },
    div: { parameters: ["i32", "i32"], result: { struct: ["i32", "i32"] } },
    lldiv: { parameters: ["i64", "i64"], result: { struct: ["i64", "i64"] } },
    inet_ntoa: { parameters: [{ struct: ["u32"] }], result: "cstring" },
    snprintf: {
        parameters: ["buffer", "usize", "cstring", "...", "i8", "f32", "cstring", "i64", "f64", "u16"],
        result: "i32",
    },
    formatNothing: { name: "snprintf", parameters: ["buffer", "usize", "cstring", "..."], result: "i32" },
    absent: { parameters: [], result: "void", optional: true },
}).symbols;

assertSame(libc.absent, null);
assertSame(libc.strlen("aé€😀"), 10n);
assertSame(libc.strchr("one=€2", 61), "=€2");
assertSame(libc.strchr("one", 61), null);
assertSame(libc.htonl(0xfffffff0), 0xf0ffffff);
assertSame(libc.htons(0x01ff), 0xff01);
assertDeepEqual(new Int32Array(libc.div(-7, 2).buffer), Int32Array.of(-3, -1));
assertDeepEqual(new BigInt64Array(libc.lldiv(2n ** 62n + 1n, 2).buffer), BigInt64Array.of(2n ** 61n, 1n));
assertSame(libc.inet_ntoa(Uint8Array.of(192, 0, 2, 1)), "192.0.2.1");
assertSame(libc.inet_ntoa([0x07070707]), "7.7.7.7");

const text = new Uint8Array(64);
const length = libc.snprintf(text, text.length, "%d %.1f %s %lld %.2f %d", -5, 1.5, "é", -(2n ** 40n), 0.25, 65535);
assertSame(FFI.string(text), "-5 1.5 é -1099511627776 0.25 65535");
assertSame(length, 35);
assertSame(libc.formatNothing(text, text.length, "100%%"), 4);

// errno belongs to the latest call.
const EBADF = 9, ERANGE = 34;
assertSame(libc.close(-1), -1);
Math.pow(10, 400);
gc();
assertSame(FFI.errno(), EBADF);
assertSame(libc.strtoull("18446744073709551615", null, 10), 2n ** 64n - 1n);
assertSame(FFI.errno(), 0);
libc.strtoull("18446744073709551616", null, 10);
assertSame(FFI.errno(), ERANGE);

// Memory that C owns.
const block = libc.malloc(8);
assertSame(typeof block, "bigint");
new Uint8Array(FFI.view(block, 8)).set([104, 105, 0, 33, 0xff, 0, 0, 0]);
assertSame(FFI.string(block), "hi");
assertSame(FFI.string(block, 5), "hi\0!\ufffd");
assertSame(libc.memchr(block, 33, 8), block + 3n);
assertSame(libc.memchr(block, 34, 8), null);
assertSame(libc.free(block), undefined);

assertSame(FFI.string(null), null);
assertSame(FFI.string(Uint8Array.of(97, 98, 99).subarray(0, 2)), "ab", "a buffer's end stops it");
assertSame(FFI.address(text.subarray(5)), FFI.address(text) + 5n);
assertSame(FFI.function(FFI.address(libm.cos), { parameters: ["f64"], result: "f64" })(0), 1);
assertSame(FFI.dlopen(null, { abs: { parameters: ["i32"], result: "i32" } }).symbols.abs(-4), 4);

let total = 0;
for (let index = 0; index < 5000; index++)
    total += libm.ldexp(index, 1);
assertSame(total, 4999 * 5000);
