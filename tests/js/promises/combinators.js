// The combinators give the same answers for plain promises, subclasses and bare thenables.
class Derived extends Promise {}
const reasonOf = promise => promise.then(() => assert(false, "fulfilled"), reason => reason);

async function check(P) {
    const never = new P(() => {});
    const late = value => P.resolve().then().then(() => value);
    assertDeepEqual(await P.all([late(1), 2, { then(resolve) { resolve(3); } }]), [1, 2, 3]);
    assertSame(await reasonOf(P.all([never, P.reject("first"), P.reject("second")])), "first");
    assertDeepEqual(await P.allSettled([late(1), P.reject(2)]),
        [{ status: "fulfilled", value: 1 }, { status: "rejected", reason: 2 }]);
    assertSame(await P.any([P.reject(1), late(2), never]), 2);
    assertDeepEqual((await reasonOf(P.any([P.reject(1), P.reject(2)]))).errors, [1, 2]);
    assert(await reasonOf(P.any([])) instanceof AggregateError);
    assertSame(await P.race([never, late(1), 2]), 2);
    assert(await reasonOf(P.all(7)) instanceof TypeError);
}

// A handler that is kept and called again must not touch the array that the script now owns.
async function checkLateCall() {
    class Direct extends Promise {
        static resolve(value) { return value; }
    }
    let kept;
    const values = await Direct.all([{ then(handler) { (kept = handler)(1); } }]);
    values.length = 0;
    kept(2);
    assertDeepEqual(values, []);
}

asyncTest(async () => {
    await check(Promise);
    await check(Derived);
    await checkLateCall();
});
