// Deoptimization rebuilds every frame, with each value in the form that the other tiers expect.
load("../fixtures/warm.js");

function add(left, right) { return left + right; }
function scale(value, by) { const half = by / 2; return add(value, by) * half; }
function total(values, by) {
    let sum = 0, count = 0, isOdd = false;
    for (const value of values) {
        isOdd = !isOdd;
        sum += scale(value, by);
        count++;
    }
    return `${sum} ${count} ${isOdd}`;
}
warm(() => total([1, 2, 3], 3), total);
assertSame(total([1, 2147483647, 3], 3), "3221225490 3 true", "overflow, two frames deep");
warm(() => total([1, 2, 3], 3), total);
assertSame(total([1, "2", 3], 3), "49.5 3 true", "a string, two frames deep");

function count(from, step) {
    let value = from;
    for (let iteration = 0; iteration < 4; iteration++)
        value += step;
    return value;
}
warm(iteration => count(iteration, 1), count);
assertSame(count(2147483645, 1), 2147483649, "an addition in place is undone");

function multiply(left, right) { return left * right; }
warm(iteration => multiply(iteration + 1, 2), multiply);
assertSame(multiply(0, -2), -0);

function remainder(value) { return value % 7; }
warm(remainder);
assertDeepEqual([2147483647, 2147483646, 6, 7, -7].map(remainder), [1, 0, 6, 0, -0]);

function rotate(iterations, extra) {
    let a = 1, b = 2.5, c = "c", d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12;
    for (let iteration = 0; iteration < iterations; iteration++) {
        const first = a;
        a = b, b = c, c = d, d = e, e = f, f = g, g = h, h = i, i = j, j = k, k = l, l = first;
        extra = extra + 1;
    }
    return [a, b, c, d, e, f, g, h, i, j, k, l, extra].join();
}
warm(() => rotate(3, 0), rotate);
assertSame(rotate(14, 2147483640), "c,4,5,6,7,8,9,10,11,12,1,2.5,2147483654", "a cycle of moves");

class Base { constructor(value) { this.value = value + 1; } get twice() { return this.value * 2; } }
class Derived extends Base { constructor(value) { super(value); this.more = this.twice; } }
function make(value) { return new Derived(value); }
warm(make);
assertDeepEqual(make(0.5), { value: 1.5, more: 3 }, "inside a constructor");
warm(make);
assertDeepEqual(make(2e9), { value: 2000000001, more: 4000000002 }, "inside a getter");

function last() { return arguments[1] + arguments.length; }
function gather(first, ...rest) { return last(first, first + 1, rest) + rest.length; }
warm(iteration => gather(iteration, 1, 2), gather);
assertSame(gather("a", 1, 2), "a132", "kept arguments");

const tail = (() => {
    "use strict";
    function isEven(n) { return n <= 0 ? n === 0 : isOdd(n - 1); }
    function isOdd(n) { return n <= 0 ? false : isEven(n - 1); }
    return isEven;
})();
warm(() => tail(4), tail);
assertSame(tail(400000), true);
assertSame(tail(400000.5), false, "inlined tail calls leave no frames behind");
