// A function whose callback is hot is optimized after a few calls, so that it can inline that.
const values = Array.from({ length: 30000 }, (_, index) => index & 7);
for (const other of [(sum, value) => sum ^ value, (sum, value) => sum | value])
    values.slice(0, 200).reduce(other, 0);

function total(scale) {
    return values.reduce((sum, value) => sum + value * scale, 0);
}
noInline(total);
for (let scale = 0; scale < 70; scale++)
    assertSame(total(scale), 105000 * scale);
assertReached("optimized", total);
