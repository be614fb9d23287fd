// A tail call stays one through call, apply and bind. Without that, 200,000 frames would not fit.
"use strict";

const viaCall = count => count ? viaCall.call(null, count - 1) : "done";
const viaApply = count => count ? viaApply.apply(null, [count - 1]) : "done";
const viaReflect = count => count ? Reflect.apply(viaReflect, null, [count - 1]) : "done";
const viaBound = (step, count) => count ? bound(count - step) : "done";
const bound = viaBound.bind(null, 1);
for (const start of [viaCall, viaApply, viaReflect, bound])
    assertSame(start(200000), "done");

const callNative = (native, value) => native.call(null, value);
for (let round = 0; round < 200; round++) {
    assertSame(callNative(Math.abs, -round), round);
    assertThrows(RangeError, () => callNative(BigInt, 0.5));
    assertThrows(TypeError, () => callNative({ call: Function.prototype.call }));
}
