// Runs the text as a script, or failing that as a module. It may read the clock, so nothing is compared.
// seeds: tests/js
(function check(text, evaluateModule) {
    const { SyntaxError } = globalThis, { getPrototypeOf } = Object;
    for (const name of ["print", "gc", "noInline", "assert", "assertSame", "assertDeepEqual"])
        globalThis[name] = () => {};
    globalThis.assertThrows = (type, action) => { try { action(); } catch (error) { return error; } };
    globalThis.asyncTest = body => body();
    try {
        try {
            (0, eval)(text);
        } catch (error) {
            if (getPrototypeOf(error) === SyntaxError.prototype)
                evaluateModule(text);
        }
    } catch {}
    return "";
});
