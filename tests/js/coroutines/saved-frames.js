// A frame keeps its registers, arguments and handlers wherever on the stack it is resumed.
const atDepth = (depth, action) => depth ? [atDepth(depth - 1, action)][0] : action();

function* remembers(first) {
    const local = { text: "kept" };
    const list = [first, yield 1, yield 2];
    try {
        yield 3;
    } catch (error) {
        list.push(error);
    }
    return [...list, local.text, arguments.length, arguments[2], this.name];
}

const generator = remembers.call({ name: "receiver" }, "a", "b", { toString: () => "c" } + "");
generator.next();
atDepth(50, () => generator.next("x"));
gc();
atDepth(3, () => generator.next("y"));
assertDeepEqual(atDepth(200, () => generator.throw("z")),
    { value: ["a", "x", "y", "z", "kept", 3, "c", "receiver"], done: true });

function* many() {
    yield;
    yield arguments[4999];
}
assertDeepEqual([...many(...Array.from({ length: 5000 }, (_, index) => index))], [undefined, 4999]);

const reentrant = (function* () { yield reentrant.next(); })();
assertThrows(TypeError, () => reentrant.next(), "already running");
assertDeepEqual(reentrant.next(), { value: undefined, done: true });

function* endless() { yield* endless(); }
assertThrows(RangeError, () => endless().next());

asyncTest(async () => {
    async function later() {
        await gc();
        return [arguments[1], await 1 + await 2];
    }
    assertDeepEqual(await later(0, "second"), ["second", 3]);
});
