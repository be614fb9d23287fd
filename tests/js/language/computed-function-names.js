// Each function that a computed key names has that key's name, whichever key came first.
const symbol = Symbol("mark");
const cases = [["one", "one"], ["", ""], [7, "7"], [symbol, "[mark]"], [Symbol(), ""], ["one", "one"]];

for (const member of ["[key]() {}", "*[key]() {}", "[key]: () => {}", "[key]: class {}"]) {
    for (let first = 0; first < cases.length; first++) {
        const make = freshFunction("key", `return { ${member} }[key]`);
        const ordered = [...cases.slice(first), ...cases];
        const made = ordered.map(([key]) => [make(key), make(key)]);
        ordered.forEach(([, name], index) => {
            assertSame(made[index][0].name, name, member);
            assertSame(made[index][1].bind().name, "bound " + name, member);
        });
    }
}
