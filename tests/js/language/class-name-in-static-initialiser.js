// Static initialisers can use the class by its own name, but computed keys cannot.
function throws(kind, run, what) {
    try { run(); } catch (e) { if (e instanceof kind) return; throw e; }
    throw new Error(`${what}: no ${kind.name}`);
}
const Unit = class Size {
    constructor(n) { this.n = n; }
    static base = 8;
    static double = new Size(Size.base * 2);
    static { Size.quad = Size.double.n * 2; }
};
assertSame(Unit.double.n, 16, "field");
assertSame(Unit.quad, 32, "static block");
throws(ReferenceError, () => class Early { static [Early.name] = 1; }, "computed key");
