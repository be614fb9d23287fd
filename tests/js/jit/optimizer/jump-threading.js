// A constant result skips the jump that tests it, and still reaches its variable.
load("../fixtures/warm.js");

function find(value) {
    if (value === 0)
        return false;
    if (value === 1)
        return 0;
    if (value === 2)
        return "text";
    return value === 3 ? true : value;
}

function classify(value) {
    let result, outcome = "";
    if (result = find(value))
        outcome += `truthy ${result}`;
    if ((result = find(value)) !== false)
        outcome += ` not false ${result}`;
    if (!(result = [value, []][value & 1] instanceof Array))
        outcome += ` even ${result}`;
    let rounds = 0;
    while (find(value--))
        rounds++;
    return `${outcome} ${rounds}`;
}

const expected = [" even false 0", " not false 0 0", "truthy text not false text even false 1",
    "truthy true not false true 2", "truthy 4 not false 4 even false 3"];
warm(iteration => assertSame(classify(iteration % 5), expected[iteration % 5], "outcome"), classify);

// So does the left side of `||` or `&&`, once it is known to be a boolean.
const isEdge = value => value === 0 || (value & 4) !== 0 || value === 9;
const isInner = value => value > 2 && value < 7;
function describe(value) {
    let kept;
    return `${isEdge(value) ? "edge" : "plain"} ${(kept = isInner(value)) ? "in" : "out"} ${kept}`;
}
const descriptions = ["edge out false", "plain out false", "plain out false", "plain in true", "edge in true"];
warm(iteration => assertSame(describe(iteration % 5), descriptions[iteration % 5]), describe);
assertSame(describe(4.5), "edge in true");

// `!` is no jump, however far the return lies from it, and whichever register takes its result.
for (let padding = 0; padding < 8; padding++) {
    const variables = Array.from({ length: padding }, (_, index) => `unused${index} = value, `).join("");
    const isSmall = freshFunction("value, record", `
        const ${variables}small = value < 1, large = !small;
        record.large = large;
        record.value = value;
        return small;`);
    warm(iteration => {
        const record = { large: null, value: null };
        assertSame(isSmall(iteration & 1, record), !(iteration & 1));
        assertSame(record.large, !!(iteration & 1));
    }, isSmall);
}

// A method that a polymorphic lookup has found is called without being tested again.
const shapes = [1, 2, 3, 4, 5].map(factor => new (freshFunction("factor",
    `return class { scale(a, b) { return a * ${factor} + b; } }`)(factor))());
function scaleAll(shape, a, b) {
    const sum = a + b, difference = a - b;
    return shape.scale(sum, difference) + sum * difference;
}
warm(i => assertSame(scaleAll(shapes[i % 4], 5, 2), 7 * (i % 4 + 1) + 24), scaleAll);
assertSame(scaleAll(shapes[4], 5, 2), 59);
assertSame(scaleAll(shapes[1], 0.5, 2), -0.25);
