// Names that `with` or a direct eval may bind, in hot code.
load("../fixtures/warm.js");

var shared = "outer";
function readerAfter(code) {
    eval(code);
    return [() => shared, more => eval(more)];
}
const [readEmpty] = readerAfter("1"), [readDeclared, run] = readerAfter("var shared = 'declared'");
warm(() => assertSame(readEmpty(), "outer"), readEmpty);
assertSame(readDeclared(), "declared");
warm(() => assertSame(readDeclared(), "declared"), readDeclared);
run("shared = undefined");
assertSame(readDeclared(), undefined);
run("delete shared");
assertSame(readDeclared(), "outer");

function readWith(object) {
    with (object)
        return shared;
}
const holder = { shared: "own" }, parent = {}, child = Object.create(parent);
warm(iteration => assertSame(readWith(iteration & 1 ? holder : child), iteration & 1 ? "own" : "outer"),
    readWith);
parent.shared = "inherited";
assertSame(readWith(child), "inherited");
assertSame(readWith({ get shared() { return "getter"; } }), "getter");
assertSame(readWith(new Proxy({}, { has: (_, key) => key === "shared", get: () => 7 })), 7);
Object.prototype[Symbol.unscopables] = { shared: true };
assertSame(readWith(holder), "outer");
