// On a plain promise, `catch`, `finally` and `resolve` take short cuts that no script can see.
"use strict";
load("../jit/fixtures/warm.js");

// A property of its own sends a promise the long way.
const unusual = promise => Object.assign(promise, { own: 1 });

// Says at which job each thing happens.
async function trace(prepare, settle, callback) {
    const events = [];
    let clock = Promise.resolve();
    prepare(settle(events)).finally(() => callback(events)).catch(error => `caught ${error}`).then(value => events.push(`${value}`));
    for (let tick = 0; tick < 10; tick++)
        clock = clock.then(() => { events.push(tick); });
    await clock;
    return events.join();
}

const watched = events => ({ get then() { events.push("read then"); } });
const { then } = Promise.prototype;
function spyOnThen(events) {
    Promise.prototype.then = function (...handlers) {
        Promise.prototype.then = then;
        events.push(`then with ${handlers.length}`);
        return then.apply(this, handlers);
    };
}

asyncTest(async () => {
    assertSame(await trace(promise => promise, () => Promise.resolve("v"), () => {}), "0,1,2,3,v,4,5,6,7,8,9");
    for (const callback of [() => {}, () => { throw "own"; }, () => Promise.resolve(), () => Promise.reject("late"), watched, spyOnThen]) {
        for (const settle of [() => Promise.resolve("v"), () => Promise.reject("e"), events => Promise.resolve(watched(events))]) {
            assertSame(await trace(promise => promise, settle, callback), await trace(unusual, settle, callback), `${callback} after ${settle}`);
        }
    }
});

// An object's structure shows that it has no `then`, until a prototype gains one.
class Box {}
const resolveBox = () => [Promise.resolve(new Box())][0], resolveAny = value => [Promise.resolve(value)][0];
async function returnBox() { return new Box(); }
warm(resolveBox);
warm(returnBox);
warm(resolveAny);
Box.prototype.then = resolve => resolve("adopted");
const pending = [resolveBox(), returnBox(), resolveAny(new Box()), resolveAny(1.5)];
assertSame(resolveAny(pending[0]), pending[0]);
asyncTest(async () => assertDeepEqual(await Promise.all(pending), ["adopted", "adopted", "adopted", 1.5]));
