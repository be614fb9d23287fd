// The assertions of the JavaScript tests. Loaded before each test, which may shadow any of them.
(function (global) {
    "use strict";

    // Taken now, because tests replace built-ins.
    const { Date, Error, Function, Map, RegExp, Set, String, setTimeout } = global;
    const { getPrototypeOf, is, keys } = Object;
    const { hasOwnProperty, toString } = Object.prototype;
    const { isArray } = Array;
    const { now } = Date;

    const SETTLE_LIMIT_MS = 20000;

    function show(value) {
        if (typeof value === "string")
            return JSON.stringify(value);
        if (typeof value === "bigint")
            return `${value}n`;
        if (is(value, -0))
            return "-0";
        try {
            return isArray(value) ? `[${value}]` : String(value);
        } catch (error) {
            return "an object";
        }
    }

    function fail(what, problem) {
        throw new Error(what === undefined ? problem : `${String(what)}: ${problem}`);
    }

    function assert(condition, what) {
        if (!condition)
            fail(what, "assertion failed");
    }

    function assertSame(actual, expected, what) {
        if (!is(actual, expected))
            fail(what, `got ${show(actual)}, expected ${show(expected)}`);
    }

    // What an object holds apart from its enumerable properties.
    function contents(object) {
        if (isArray(object))
            return object.length;
        if (object instanceof Map || object instanceof Set)
            return [...object];
        if (object instanceof RegExp || object instanceof Error)
            return String(object);
        if (getPrototypeOf(object) === ArrayBuffer.prototype)
            return new Uint8Array(object);
        const isWrapper = / (Boolean|Number|String|BigInt|Date)]/.test(toString.call(object));
        return isWrapper ? object.valueOf() : undefined;
    }

    // Compares kinds, contents and own enumerable string keys, but not prototypes or key order.
    // An expected plain array ignores named properties, such as those of a regex match.
    function assertDeepEqual(actual, expected, what = "value") {
        if (is(actual, expected))
            return;
        if (typeof actual !== "object" || typeof expected !== "object" || !actual || !expected)
            return assertSame(actual, expected, what);
        assertSame(toString.call(actual), toString.call(expected), `kind of ${what}`);
        assertDeepEqual(contents(actual), contents(expected),
            isArray(actual) ? `${what}.length` : `contents of ${what}`);
        for (const key of keys(expected)) {
            if (!hasOwnProperty.call(actual, key))
                fail(what, `lacks the key ${key}`);
            assertDeepEqual(actual[key], expected[key], `${what}[${key}]`);
        }
        for (const key of keys(actual)) {
            const isIgnored = isArray(expected) && String(key >>> 0) !== key;
            if (!isIgnored && !hasOwnProperty.call(expected, key))
                fail(what, `has the extra key ${key}`);
        }
    }

    // The message, when given, is a regex to match or a string to contain. Returns the error.
    function assertThrows(ErrorType, action, message) {
        if (typeof action !== "function")
            fail("assertThrows", "the second argument must be a function");
        try {
            action();
        } catch (error) {
            if (!(error instanceof ErrorType))
                fail(action, `threw ${show(error)}, expected ${ErrorType.name}`);
            const matches = message === undefined || (typeof message === "string"
                ? error.message.includes(message) : message.test(error.message));
            if (!matches)
                fail(action, `threw ${show(error.message)}, expected ${show(message)}`);
            return error;
        }
        fail(action, `did not throw ${ErrorType.name}`);
    }

    // A rejection does not change the exit status, so a timer waits and throws in its place.
    function asyncTest(body) {
        const deadline = now() + SETTLE_LIMIT_MS;
        let report = null;
        body().then(() => { report = () => {}; }, error => { report = () => { throw error; }; });
        setTimeout(function poll() {
            if (report)
                report();
            else if (now() > deadline)
                fail("asyncTest", "the promise never settled");
            else
                setTimeout(poll, 1);
        }, 0);
    }

    // The tier itself, or the best below it that these options and this CPU have.
    function nearestTier(tier) {
        if (global.$262.tiers.has(tier))
            return tier;
        return nearestTier(tier === "baseline" || tier === "regexp" ? "interpreter" : "baseline");
    }

    function assertReached(tier, ...subjects) {
        const nearest = nearestTier(tier);
        for (let index = 0; index < subjects.length; index++) {
            const subject = subjects[index];
            if (nearest !== "interpreter" && !global.$262.tiers.count(subject, nearest))
                fail(subject.name || subject, `never reached the ${nearest} tier`);
        }
    }

    function runsIn(tier, subject) {
        const order = { interpreter: 0, baseline: 1, optimized: 2 };
        return order[global.$262.tiers.current(subject)] >= order[nearestTier(tier)];
    }

    function assertRunsIn(tier, subject) {
        if (!runsIn(tier, subject))
            fail(subject.name || subject, `has no ${nearestTier(tier)} code now`);
    }

    // Functions made from the same text share their code, and so their profiles and their tier.
    let freshCount = 0;
    function freshFunction(parameters, body) {
        return Function(parameters, `${body}\n// ${++freshCount}`);
    }

    global.assert = assert;
    global.assertSame = assertSame;
    global.assertDeepEqual = assertDeepEqual;
    global.assertThrows = assertThrows;
    global.asyncTest = asyncTest;
    global.assertReached = assertReached;
    global.assertRunsIn = assertRunsIn;
    global.runsIn = runsIn;
    global.freshFunction = freshFunction;
})(globalThis);
