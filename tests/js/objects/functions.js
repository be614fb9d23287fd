// bind, call, toString, the restricted properties and the Function constructor.
function collect() { "use strict"; return [this, ...arguments]; }
const numbers = Array.from({ length: 40 }, (_, index) => index);
for (const split of [0, 1, 16, 40]) {
    const bound = collect.bind("self", ...numbers.slice(0, split));
    assertDeepEqual(bound(...numbers.slice(split)), ["self", ...numbers]);
}

let chain = collect.bind("innermost");
for (let depth = 0; depth < 30000; depth++)
    chain = chain.bind(depth);
assertDeepEqual(chain(1), ["innermost", 1]);
assertDeepEqual(collect.call.call.call(collect, "self", 1), ["self", 1]);

function Point(x, y) { this.sum = x + y; this.target = new.target; }
const Bound = Point.bind(null, 1);
assertDeepEqual({ ...new Bound(2) }, { sum: 3, target: Point });
assert(new Point() instanceof Bound);
assertDeepEqual([Bound.name, Bound.length], ["bound Point", 1]);

const untouched = function fresh(a, b, c) {}.bind(null, 1);
assertDeepEqual([untouched.name, untouched.length], ["bound fresh", 2]);
assertSame({ ["computed"]() {} }.computed.bind().name, "bound computed");

const other = $262.createRealm().global;
const foreignClass = body => other.eval(`(class extends Object { constructor() { ${body} } })`);
assertThrows(TypeError, () => new (foreignClass("super(); return 1"))(), "not 1");
assertThrows(ReferenceError, () => new (foreignClass("() => this"))(), "super()");
assertThrows(other.ReferenceError, () => new (foreignClass("this"))(), "super()");

const nativeForm = name => `function ${name}() {\n    [native code]\n}`;
assertSame(String(Math.max), nativeForm("max"));
assertSame(String([].map), nativeForm("map"));
assertSame(String(Bound), nativeForm(""));
assertSame(String({ async *  method( a ) { } }.method), "async *  method( a ) { }");

assertSame(Point.caller, undefined);
assertSame(Point.arguments, undefined);
for (const restricted of [collect, Bound, () => {}, class {}, function* () {}])
    assertThrows(TypeError, () => restricted.caller);

assertSame(new Function("a", "b = 2", "return a * b")(4), 8);
assertThrows(SyntaxError, () => new Function("/*", "*/) {"));
assertThrows(SyntaxError, () => new Function("}); (function () {"));

// One literal names its functions after whichever key it is given.
{
    const make = key => [{ get [key]() { return 1; }, set [key](value) {} }, { [key](a, b) {} }, { [key]: function () {} }];
    const symbol = Symbol("s");
    for (const [key, name] of [["a", "a"], ["a", "a"], [symbol, "[s]"], [symbol, "[s]"], [7, "7"], [Symbol(), ""], ["b", "b"]]) {
        const [accessors, method, plain] = make(key), { get, set } = Object.getOwnPropertyDescriptor(accessors, key);
        assertDeepEqual([get.name, set.name, method[key].name, plain[key].name], [`get ${name}`, `set ${name}`, name, name]);
        assertDeepEqual([get.length, set.length, method[key].length, accessors[key]], [0, 1, 2, 1]);
        assertDeepEqual(Reflect.ownKeys(method[key]), ["length", "name"]);
        assertSame(plain[key].prototype.constructor, plain[key]);
    }
}
