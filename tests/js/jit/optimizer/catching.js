// Handlers that have run are part of the optimized code, and see the variables as they stood.
load("../fixtures/warm.js");

// The subject throws and catches for every third number.
function check(subject, expected) {
    const step = number => assertSame(subject(number), expected(number), subject.name);
    warm(step, subject, 15000);
    for (let number = 0; number < 3000; number++)
        step(number);
    warm(step, subject, 100);
}

function inlined(number) {
    if (number % 3 === 0)
        throw number;
    return 1;
}
const called = number => inlined(number);
noInline(called);

check(function ownThrow(number) {
    let stage = 0.5;
    try {
        stage += 1;
        if (number % 3 === 0)
            throw number;
        stage += 1;
    } catch (thrown) {
        return stage + thrown;
    }
    return stage;
}, number => number % 3 ? 2.5 : 1.5 + number);

for (const thrower of [inlined, called]) {
    const make = freshFunction("thrower", `return function throughCallee(number) {
        const point = { x: number, y: 0 };
        let result = "before";
        try {
            point.y = 1;
            result = thrower(number);
            point.y = 2;
        } catch (thrown) {
            return result + (point.x + point.y + thrown);
        }
        return result + point.y;
    }`);
    check(make(thrower), number => number % 3 ? 3 : "before" + (2 * number + 1));
}

check(function fromSlowPath(number) {
    try {
        return (number % 3 ? [7] : null).length + (number % 5 ? 1 : 1n);
    } catch (error) {
        return error instanceof TypeError;
    }
}, number => number % 3 && number % 5 ? 2 : true);

check(function fromNative(number) {
    try {
        return "x".repeat(number % 3 ? 1 : -1);
    } catch (error) {
        return error.name;
    }
}, number => number % 3 ? "x" : "RangeError");

check(function notCallable(number) {
    try {
        return (number % 3 ? inlined : 5)(1);
    } catch (error) {
        return error.name;
    }
}, number => number % 3 ? 1 : "TypeError");

check(function nested(number) {
    let log = 0;
    for (let turn = 0; turn < 6; turn++) {
        try {
            try {
                log += called(number + turn);
            } finally {
                log += 10;
            }
        } catch {
            log += 100;
            continue;
        }
        log += 1000;
    }
    return log;
}, () => 4264);

const accessors = { set value(number) { called(number); }, get value() { return called(this.n); } };
class Checked { constructor(number) { this.field = inlined(number); } }
check(function otherCalls(number) {
    let count = 0;
    accessors.n = number;
    try { accessors.value = number; } catch { count += 1; }
    try { count += accessors.value - 1; } catch { count += 10; }
    try { count += new Checked(number).field - 1; } catch { count += 100; }
    try { [number].forEach(inlined); } catch { count += 1000; }
    return count;
}, number => number % 3 ? 0 : 1111);

// An iterator is closed when the body throws, and not when it throws itself.
check(function closing(number) {
    let closed = 0;
    const iterator = {
        [Symbol.iterator]() { return this; },
        next: () => ({ done: false, value: called(number) }),
        return() { closed++; return {}; },
    };
    try {
        for (const value of iterator)
            inlined(value + 2);
    } catch {
        return closed;
    }
}, number => number % 3 ? 1 : 0);

function* counting(number) {
    yield 1;
    yield inlined(number);
    yield 1;
}
check(function fromGenerator(number) {
    const generator = counting(number);
    let sum = 0;
    try {
        for (const value of generator)
            sum += value;
    } catch {
        sum += 10;
    }
    return generator.next().done && sum;
}, number => number % 3 ? 3 : 11);

// A callee may invalidate its caller's code on its way to throwing.
var constant = 1;
const changing = number => {
    if (number < 0)
        constant = 2;
    throw number;
};
noInline(changing);
function invalidated(number) {
    try {
        changing(number);
    } catch (thrown) {
        return thrown + constant;
    }
}
check(invalidated, number => number + 1);
assertSame(invalidated(-5), -3);

// A handler that is first needed late gets compiled then.
function late(number) {
    try {
        return called(number);
    } catch {
        return 0;
    }
}
warm(() => late(1), late);
const before = $262.tiers.count(late, "optimized");
check(late, number => number % 3 ? 1 : 0);
assert(!before || $262.tiers.count(late, "optimized") > before, "it was compiled again");

// Running out of stack is caught like anything else.
function deep(depth) {
    try {
        return depth < 0 ? called(0) : deep(depth + 1) + 1;
    } catch {
        return 0;
    }
}
warm(() => deep(-1), deep);
assert(deep(0) > 1000, "it recursed");
