// A young value that only an old object holds survives, whichever way it was stored.
// flags: --verifyHeap=1
let sink;
function collectYoung() {
    for (let count = 0; count < 1500; count++)
        sink = new Array(200);
}

// `prepare` makes the holder, and returns a function that stores a value and one that reads it.
function check(what, prepare) {
    const [store, read] = prepare();
    gc();
    collectYoung();
    (() => void store({ what: [what] }))();
    collectYoung();
    assertDeepEqual(read(), { what: [what] }, what);
}

function withKeys(count) {
    const object = {};
    for (let index = 0; index < count; index++)
        object["key" + index] = index;
    return object;
}

function checkProperty(what, make, key) {
    check(what, () => {
        const holder = make();
        return [value => holder[key] = value, () => holder[key]];
    });
}

const zeros = length => new Array(length).fill(0);
checkProperty("inline slot", () => ({ field: 0 }), "field");
checkProperty("new overflow", () => function () {}, "field");
checkProperty("far overflow slot", () => withKeys(200), "key199");
checkProperty("new key of a dictionary", () => withKeys(200), Symbol());
checkProperty("far element", () => zeros(1000), 900);
checkProperty("hole", () => new Array(1000), 900);
checkProperty("grown elements", () => zeros(1000), 1000);
checkProperty("sparse element", () => zeros(10), 1e9);
checkProperty("first element of an object", () => ({}), 0);

check("cached store", () => {
    const holder = { field: 0 }, store = value => holder.field = value;
    store(1);
    return [store, () => holder.field];
});
check("cached transition", () => {
    const holder = {}, add = (object, value) => object.added = value;
    add({}, 1);
    return [value => add(holder, value), () => holder.added];
});
check("private field", () => {
    const holder = new class {
        #field;
        store(value) { this.#field = value; }
        read() { return this.#field; }
    };
    return [value => holder.store(value), () => holder.read()];
});
check("accessor", () => {
    const holder = { field: 0 };
    return [value => Object.defineProperty(holder, "field", { get: () => value }), () => holder.field];
});
for (const count of [1, 200]) {
    check(`prototype of ${count} keys`, () => {
        const holder = withKeys(count);
        return [value => Object.setPrototypeOf(holder, value), () => Object.getPrototypeOf(holder)];
    });
}
check("packed slots", () => {
    const holder = withKeys(600);
    return [value => {
        holder.key599 = value;
        for (let index = 0; index < 599; index++)
            delete holder["key" + index];
    }, () => holder.key599];
});
for (const length of [4, 1000]) {
    check(`unshift onto ${length}`, () => {
        const holder = zeros(length);
        return [value => holder.unshift(value), () => holder[0]];
    });
    check(`shift from ${length}`, () => {
        const holder = zeros(length);
        return [value => (holder.push(value), holder.shift()), () => holder.at(-1)];
    });
}
check("closure variable", () => {
    let variable;
    return [value => variable = value, () => variable];
});
check("mapped argument", () => (function (parameter) {
    return [value => arguments[0] = value, () => parameter];
})(0));
var globalVariable = 0;
let globalLexical = 0;
check("global variable", () => [value => globalVariable = value, () => globalVariable]);
check("global lexical", () => [value => globalLexical = value, () => globalLexical]);
check("suspended frame", () => {
    const generator = (function* () {
        const kept = yield;
        yield;
        return kept;
    })();
    generator.next();
    return [value => generator.next(value), () => generator.next().value];
});

// These holders gain young blocks that scripts cannot see.
const left = "left".repeat(20), rope = left + "right".repeat(20);
const buffer = new ArrayBuffer(8, { maxByteLength: 1024 }), view = new Uint8Array(buffer);
const error = new Error("old"), owner = new Uint8Array([1, 2, 3]);
gc();
collectYoung();
rope.indexOf("?");
buffer.resize(1000);
view[999] = 7;
error.line;
owner.buffer.byteLength;
collectYoung();
assertSame(rope, "left".repeat(20) + "right".repeat(20));
assertSame(view[999], 7);
assert(error.stack.includes("write-barriers.js"), "the stack names this file");
assertDeepEqual([...new Uint8Array(owner.buffer)], [1, 2, 3]);
