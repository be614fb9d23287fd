// Runs the text as a script, or failing that as a module. It may read the clock, so nothing is compared.
// seeds: tests/js
{
    const { SyntaxError } = globalThis;
    print = gc = noInline = assert = assertSame = assertDeepEqual = () => {};
    assertThrows = (type, action) => { try { action(); } catch (error) { return error; } };
    asyncTest = body => body();

    const check = (text, evaluateModule) => {
        try {
            try {
                (0, eval)(text);
            } catch (error) {
                if (error instanceof SyntaxError)
                    evaluateModule(text);
            }
        } catch {}
        return "";
    };
    Object.assign(check, { spoilsContext: true });
}
