// A generator of a function that is made for one call has that function's prototype, however late
// anything asks.
load("../jit/fixtures/warm.js");

for (const start of ["function*", "async function*"]) {
    const makeFunction = freshFunction("", `return ${start} () { yield 1; }`);
    const makePair = () => {
        const owner = makeFunction();
        return [owner, owner()];
    };
    const prototypeOf = object => Object.getPrototypeOf(object);
    const shared = prototypeOf(makeFunction().prototype);
    const checks = [
        (owner, generator) => assertSame(prototypeOf(generator), owner.prototype),
        (owner, generator) => assertSame(owner.prototype, generator.__proto__),
        (owner, generator) => assert(generator instanceof owner && !(generator instanceof makeFunction()), "instanceof"),
        (owner, generator) => assertSame(prototypeOf(owner()), prototypeOf(generator)),
        (owner, generator) => {
            owner.prototype.next = () => "own";
            assertSame(generator.next(), "own");
        },
        (owner, generator) => {
            owner.prototype = {};
            assertSame(prototypeOf(prototypeOf(generator)), shared);
        },
        (owner, generator) => {
            Object.setPrototypeOf(generator, shared);
            assert(!(generator instanceof owner), "it keeps the one that was set");
        },
        (owner, generator) => {
            generator.mark = 1;
            Object.freeze(generator);
            assertSame(Reflect.setPrototypeOf(generator, shared), false);
            assert(owner.prototype.isPrototypeOf(generator) && Object.isFrozen(generator) && generator.mark, "frozen");
        },
        (owner, generator) => {
            const heir = Object.create(generator);
            assertSame(heir.late, undefined);
            owner.extra = owner.prototype.late = 2;
            assertSame(heir.late, 2);
            assertDeepEqual([owner.length, owner.name], [0, ""]);
        },
    ];
    const checkAll = () => checks.forEach(check => check(...makePair()));
    for (let round = 0; round < 20; round++)
        checkAll();
    warm(() => prototypeOf(makePair()), makePair, 15000);
    warm(() => prototypeOf(checks), prototypeOf, 15000);
    checkAll();
}
