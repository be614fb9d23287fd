"use strict";
sized("memoize", size => {
    const memoize = compute => { const cache = new Map(); return (...args) => { const key = args.join(); if (!cache.has(key)) cache.set(key, compute(...args)); return cache.get(key); }; };
    const area = memoize((width, height) => width * height);
    return () => { let sum = 0; for (let i = 0; i < size; i++) sum += area(i & 15, i % 7); return sum; };
});
sized("curry", size => {
    const curry = callee => function collect(...args) { return args.length >= callee.length ? callee(...args) : (...more) => collect(...args, ...more); };
    const add = curry((a, b, c) => a + b + c);
    return () => { let sum = 0; for (let i = 0; i < size; i++) sum += add(i)(1)(2) + add(i, 1)(2); return sum; };
});
sized("middleware", size => {
    const layers = [(request, next) => { request.seen++; return next(); }, (request, next) => request.id % 5 ? next() : 404, request => 200 + request.seen];
    const handle = request => { const run = index => layers[index](request, () => run(index + 1)); return run(0); };
    return () => { let sum = 0; for (let id = 0; id < size; id++) sum += handle({ id, seen: 0 }); return sum; };
});
sized("forwarding-subclass", size => {
    class Shape { constructor(x, y) { this.x = x; this.y = y; } describe() { return this.x + this.y; } }
    const Tagged = Base => class extends Base { constructor(...args) { super(...args); this.tag = 1; } describe() { return super.describe() + this.tag; } };
    class Sprite extends Tagged(Shape) { visible = true; }
    return () => times(size, i => new Sprite(i, 2)).reduce((sum, sprite) => sum + sprite.describe(), 0);
});
sized("visitor", size => {
    const build = count => count <= 1 ? { type: "Literal", value: 3 } : count % 5 ? { type: "Sum", left: build(count >> 1), right: build(count - (count >> 1)) } : { type: "Negate", operand: build(count - 1) };
    const visitor = { Literal: node => node.value, Sum: node => visit(node.left) + visit(node.right), Negate: node => 1 - visit(node.operand) };
    const visit = node => visitor[node.type](node), tree = build(size);
    return () => visit(tree);
});
sized("builder-chain", size => {
    class Query {
        #clauses = [];
        where(field, value) { this.#clauses.push({ field, value }); return this; }
        limit(count = 10) { this.count = count; return this; }
        get cost() { return this.#clauses.length + this.count; }
    }
    return () => { let sum = 0; for (let i = 0; i < size; i++) sum += new Query().where("id", i).where("age", 3).limit().cost; return sum; };
});
sized("instance-checks", size => {
    class Animal {} class Cat extends Animal {} class Dog extends Animal {} class Puppy extends Dog {}
    const values = times(size, i => [new Cat(), new Puppy(), [], new Error("x"), new Dog()][i % 5]);
    return () => values.reduce((sum, value) => sum + (value instanceof Dog ? 1 : value instanceof Animal ? 2 : Array.isArray(value) ? 3 : 4), 0);
});
sized("bind-handlers", size => {
    class Button { constructor(id) { this.id = id; this.press = this.press.bind(this); } press(force) { return this.id + force; } }
    return () => times(size, id => new Button(id).press).reduce((sum, press) => sum + press(1), 0);
});
sized("validate-and-catch", size => {
    const inputs = times(size, i => i % 8 ? String(i) : "none");
    function parse(text) { const number = Number(text); if (Number.isNaN(number)) throw new RangeError(`Not a number: ${text}`); return number; }
    return () => { let sum = 0; for (const input of inputs) { try { sum += parse(input); } catch ({ message }) { sum += message.length; } } return sum; };
});
sized("array-like-arguments", size => {
    function total() { return Array.prototype.slice.call(arguments, 1).reduce(function (a, b) { return a + b; }, arguments[0]); }
    function logged() { return total.apply(this, [0].concat([].slice.call(arguments))); }
    return () => { let sum = 0; for (let i = 0; i < size; i++) sum += logged(i, 2, 3); return sum; };
});
