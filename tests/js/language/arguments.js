// The arguments object, which is made only if some use needs it.
function sum() {
    let total = 0;
    for (let i = 0; i < arguments.length; i++)
        total += arguments[i];
    return total;
}
assertSame(sum(1, 2, 3), 6);
assertSame((function (key) { return arguments[key]; })("length"), 1);
assertSame(typeof (function (key) { return arguments[key]; })("callee"), "function");
assertSame((function (a, b) { return arguments[1]; })(1), undefined);

assertSame((function (a) { a = 2; return arguments[0]; })(1), 2);
assertSame((function (a) { (() => { a = 2; })(); return arguments[0]; })(1), 2);
assertSame((function (a) { arguments[0]++; return a; })(1), 2);
assertSame((function (a) { function a() {} return typeof arguments[0]; })(1), "function");
assertSame((function (a, a) { arguments[0] = 9; return a; })(1, 2), 2);
assertSame((function (a) { "use strict"; a = 2; return arguments[0]; })(1), 1);
assertSame((function (a = 5) { return arguments[0]; })(undefined), undefined);
assertSame((function (a = 5) { var arguments; return arguments.length; })(1, 2), 2);
assertSame((function () { return arguments[0](); })(function () { return this.length; }), 1);

function forward() {
    return target.apply("receiver", arguments);
}
let target = function (...rest) { return [String(this), ...rest]; };
assertDeepEqual(forward(1, 2), ["receiver", 1, 2]);
target = { apply: (receiver, list) => list };
assertSame(Object.prototype.toString.call(forward(1)), "[object Arguments]");
assertSame(forward(1).callee, forward);

// Once the object exists, every use sees it.
assertSame((function () {
    ({ apply(receiver, list) { list[0] = 10; } }).apply(null, arguments);
    return arguments[0] + sum.apply(null, arguments);
})(1, 2), 22);
