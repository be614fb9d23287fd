// The harness's assertions fail when they should, since every other test relies on that.
function expectFailure(check) {
    try {
        check();
    } catch (error) {
        return;
    }
    throw new Error(`${check} passed`);
}

expectFailure(() => assert(0));
expectFailure(() => assertSame(0, -0));
expectFailure(() => assertSame(1, "1"));
expectFailure(() => assertDeepEqual([1, [2]], [1, [3]]));
expectFailure(() => assertDeepEqual([1, ,], [1]));
expectFailure(() => assertDeepEqual([undefined], [,]));
expectFailure(() => assertDeepEqual({ a: undefined }, {}));
expectFailure(() => assertDeepEqual({}, { a: undefined }));
expectFailure(() => assertDeepEqual({}, []));
expectFailure(() => assertDeepEqual(new Map([[1, 2]]), new Map([[1, 3]])));
expectFailure(() => assertDeepEqual(new Date(1), new Date(2)));
expectFailure(() => assertThrows(TypeError, () => {}));
expectFailure(() => assertThrows(TypeError, undefined));
expectFailure(() => assertThrows(TypeError, () => { throw new RangeError(); }));
expectFailure(() => assertThrows(Error, () => { throw new Error("a"); }, "b"));
expectFailure(() => assertThrows(Error, () => { throw new Error("a"); }, /b/));

const interpreted = freshFunction("", "return 1"), twin = freshFunction("", "return 1");
$262.tiers.keepInterpreted(interpreted);
for (let iteration = 0; iteration < 100; iteration++)
    interpreted() + twin();
assertRunsIn("baseline", twin);
assertReached("baseline", twin);
if ($262.tiers.has("baseline")) {
    for (const tier of ["baseline", "optimized", "kernel"])
        expectFailure(() => assertReached(tier, interpreted));
    expectFailure(() => assertReached("regexp", /never matched/));
    expectFailure(() => assertRunsIn("baseline", interpreted));
}
if ($262.tiers.has("kernel"))
    expectFailure(() => assertReached("kernel", twin));
expectFailure(() => assertReached("fastest", twin));
expectFailure(() => $262.tiers.current(Math.abs));

assertSame(NaN, NaN);
assertDeepEqual({ a: [1, new Set([2])], b: /c/g }, { b: /c/g, a: [1, new Set([2])] });
assertDeepEqual(/(b)/.exec("ab"), ["b", "b"]);
assertThrows(Error, () => { throw new Error("a b c"); }, "b");
