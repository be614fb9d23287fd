// Stack traces, handlers, coroutines and deep recursion, through optimized and inlined frames.
load("../fixtures/warm.js");

function trace() { return new Error().stack; }
noInline(trace);
function inner(value) { const stack = trace(); return value ? stack : ""; }
function middle(value) { return inner(value) + ""; }
function outer(value) { return middle(value) + ""; }
const topLines = () => outer(true).split("\n").slice(0, 4).join();
const cold = topLines();
warm(() => outer(false), outer);
assertSame(topLines(), cold);
assert(/inner.*middle.*outer/.test(cold));

function thrower(value) { if (value % 100 === 99) throw value; return 1; }
function catcher(value) { try { return thrower(value); } catch (error) { return -error; } }
function finisher(log, value) { try { return catcher(value); } finally { log.count++; } }
const log = { count: 0 };
let sum = 0;
warm(iteration => { sum += finisher(log, iteration % 1000); }, finisher);
assertSame(sum, log.count / 1000 * (990 - 5490));

function* series(step) {
    let value = 0, fraction = 0.25;
    for (;;)
        step = (yield (value += step) + fraction) ?? step;
}
const steps = series(1);
let iterations = 0;
warm(() => assertSame(steps.next().value, ++iterations + 0.25), series);
assertSame(steps.next(0.5).value, iterations + 0.75);
assertSame(steps.next("!").value, `${iterations + 0.5}!0.25`);

function recurse(depth) { return depth ? 1 + recurse(depth - 1) : 0; }
warm(() => recurse(5), recurse);
assertSame(recurse(10000), 10000);
assertThrows(RangeError, () => recurse(1e8), /stack/i);

const grown = [];
function grow() {
    for (let index = 0; index < 300000; index++)
        grown.push(index);
}
grow();
assertReached("optimized", grow);
assertSame(grown[299999], 299999, "a loop that only grows an array");

asyncTest(async function awaitInLoop() {
    let total = 0;
    for (let iteration = 0; iteration < 40000; iteration++) {
        try {
            total += await (iteration % 4000 ? iteration & 1 : Promise.reject(0.5));
        } catch (error) {
            total += error;
        }
    }
    assertSame(total, 20005);
    assertReached("optimized", awaitInLoop);
});
