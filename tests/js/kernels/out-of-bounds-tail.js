// An element-wise loop handles every tail length, reads undefined past the end and never writes outside its view.
function add(to, x, y, n) { for (let i = 0; i < n; i++) to[i] = x[i] + y[i]; }
const ones = new Float64Array(1000).fill(1), scratch = new Float64Array(1000);
for (let i = 0; i < 300; i++) add(scratch, ones, ones, 1000);
assertReached("kernel", add);
for (let n = 0; n <= 35; n++) {
    const cells = new Float64Array(40);
    add(cells, ones, ones, n);
    assertSame(cells.join(""), "2".repeat(n).padEnd(40, "0"), `${n} iterations`);
}
const backing = new Float64Array(24);
add(backing.subarray(1, 14), ones, ones, 100);
assertSame(backing.join(""), "022222222222220000000000", "short destination");
add(scratch, ones.subarray(0, 13), ones, 19);
assertSame([12, 13, 18, 19].map(i => scratch[i]).join(), "2,NaN,NaN,2", "short source");
