// Fields, private members and super, where each function is compiled apart from its class.
const order = [];
const note = value => (order.push(value), value);

class Base {
    constructor() { note("base"); }
    describe() { return "base"; }
    static kind() { return "static base"; }
}

class Derived extends Base {
    [note("key")] = note("field");
    #count = 1;
    later = () => super.describe() + this.#count;
    evaluated = eval("super.describe() + this.#twice");
    static #kind = super.kind();
    static { var local = note("block"); this.read = () => local + this.#kind; }

    constructor() {
        (() => eval("super()"))();
        note("derived");
    }
    get #twice() { return this.#count * 2; }
    set #twice(value) { this.#count = value / 2; }
    #method() {}
    bump() { this.#twice += 2; return this.#count; }
    overwrite() { this.#method = 1; }
    static owns(object) { return #method in object; }
}

const instance = new Derived();
assertDeepEqual(order, ["key", "block", "base", "field", "derived"]);
assertDeepEqual([instance.key, instance.later(), instance.evaluated], ["field", "base1", "base2"]);
assertSame(Derived.read(), "blockstatic base");
assertSame(instance.bump(), 2);
assertDeepEqual([instance, Derived, {}].map(Derived.owns), [true, false, false]);
assertThrows(TypeError, () => instance.overwrite(), "#method");
assertThrows(TypeError, () => instance.bump.call({}));
assertThrows(TypeError, () => Derived(), "Derived");

// A computed key belongs to the code around the class.
class Outer extends Base {
    own = "outer";
    constructor() {
        const Inner = class { other = 1; [(super(), super.describe())]() {} };
        assertDeepEqual(Object.keys(this), ["own"]);
        assert("base" in Inner.prototype);
    }
}
new Outer();

const symbol = Symbol("s");
const named = { [symbol]: class { static seen = this.name; }, 1: () => {}, __proto__: class {} };
assertDeepEqual([named[symbol].seen, named[1].name, named.name], ["[s]", "1", ""]);
assertSame(new class { [symbol] = () => {}; }()[symbol].name, "[s]");
