// Whatever JSON.parse accepts must survive being written and read again.
// seed: {"a": [1, -0.5e+3, true, false, null], "b": {"\u00e9\n": "\ud83d\ude00", "0": []}}
// seed: [{"x": 1, "y": 2}, {"x": 3, "y": 4}, {"__proto__": 1e400}]
(function check(text) {
    let value;
    try {
        value = JSON.parse(text);
    } catch (error) {
        if (error instanceof SyntaxError || error instanceof RangeError)
            return error.message;
        throw error;
    }
    const written = JSON.stringify(value);
    const verbatim = (key, each, { source }) => source === undefined ? each : JSON.rawJSON(source);
    for (const again of [written, JSON.stringify(value, null, 2), JSON.stringify(JSON.parse(text, verbatim))]) {
        if (JSON.stringify(JSON.parse(again)) !== written)
            throw new Error(`${again} does not read back`);
    }
    return written;
});
