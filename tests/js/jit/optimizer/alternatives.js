// What one polymorphic access shows of an object serves the next, until the object changes.
load("../fixtures/warm.js");

class Square {
    side = 2;
    area() { return this.side ** 2; }
}
class Tile extends Square { colour = "red"; }
class Circle {
    centre = 0;
    side = 3;
    area() { return 3 * this.side; }
}
const makers = [() => new Square, () => new Tile, () => new Circle];

// Each body gives one result for each maker.
for (const [body, expected] of [
    ["return shape.side + shape.area() + shape.side", [8, 8, 15]],
    ["const side = shape.side; shape.extra = 5; return side + shape.extra + shape.area()", [11, 11, 17]],
    ["const side = shape.side; delete alias.side; return side + (shape.side ?? 100)", [102, 102, 103]],
    ["return shape.area(alias.grown = alias.side = 10)", [100, 100, 30]],
    ["return shape.area(Object.setPrototypeOf(alias, null))", [4, 4, 9]],
    ["return Reflect.apply(shape.area, { side: 5 }, []) + shape.side", [27, 27, 18]],
    ["return shape.centre === undefined ? shape.colour ?? shape.side : shape.area()", [2, "red", 9]],
]) {
    const subject = freshFunction("shape, alias", body);
    const check = index => {
        const shape = makers[index % 3]();
        assertSame(subject(shape, shape), expected[index % 3], body);
    };
    warm(check, subject, 15000);
    const late = Object.assign(new Square, { late: true });
    assertSame(subject(late, late), expected[0], body);
}
