// Float32 loops compute in doubles and round only on store; sums are not reordered and products are not fused.
const filled = (Type, v) => new Type(1003).fill(v);
function check(kernel, Type, inputs, want) {
    const out = new Type(1003), warm = filled(Type, 1.5);
    for (let i = 0; i < 200; i++) kernel(out, warm, warm, warm);
    assertReached("kernel", kernel);
    kernel(out, ...inputs.map(v => filled(Type, v)));
    for (const v of out) assertSame(v, want, `${kernel}`);
}
check((o, a, b, c) => { for (let i = 0; i < o.length; i++) o[i] = a[i] + b[i] + c[i]; }, Float32Array, [16777216, 1, 1], 16777218);
check((o, a, b, c) => { for (let i = 0; i < o.length; i++) o[i] = Math.fround(a[i] + b[i]) + c[i]; }, Float32Array, [16777216, 1, 1], 16777216);
check((o, a, b, c) => { for (let i = 0; i < o.length; i++) o[i] = a[i] * b[i] / c[i]; }, Float32Array, [2 ** 100, 2 ** 100, 2 ** 127], 2 ** 73);
check((o, a) => { for (let i = 0; i < o.length; i++) o[i] = a[i] * 0.1; }, Float32Array, [9], 0.8999999761581421);
check((o, a, b, c) => { for (let i = 0; i < o.length; i++) o[i] = a[i] * b[i] - c[i]; }, Float64Array, [134217729, 134217727, 2 ** 54], 0);
function sum(a) { let s = 0; for (let i = 0; i < a.length; i++) s += a[i]; return s; }
const terms = filled(Float32Array, 1);
for (let i = 0; i < 200; i++) assertSame(sum(terms), 1003, "training");
assertReached("kernel", sum);
terms[0] = 2 ** 53;
assertSame(sum(terms), 9007199254740992, "left-to-right sum");
