// Hot code leaves out the test for an object that passes for undefined, until there is one.
load("../fixtures/warm.js");

const tests = [value => value == null, value => typeof value === "undefined", (value, other) => value == other];
for (const test of tests) {
    const values = [undefined, {}];
    warm(index => assertSame(test(values[index & 1], null), !(index & 1)), test);
}
for (const test of tests)
    assertSame(test($262.IsHTMLDDA, null), true);
