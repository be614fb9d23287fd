// The ways to read a number must agree, and each way to write one must read back.
// seed: -1234.5678e-300
// seed: 0x1fffffffffffff8
// seed: 0b1011
// seed: 9007199254740993
// seed: 2.4703282292062327208e-324
// seed:  +Infinity
(function check(text) {
    function agree(left, right, what) {
        if (left !== right && (left === left || right === right))
            throw new Error(`${what}: ${left} is not ${right}`);
    }
    const number = Number(text), prefix = parseFloat(text), radix = 2 + text.length % 35;
    for (const each of [number, prefix]) {
        agree(Number(String(each)), each, "toString");
        agree(Number(each.toExponential()), each, "toExponential");
        agree(Number(each.toPrecision(17 + text.length % 84)), each, "toPrecision");
    }
    if (/^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i.test(text)) {
        agree(prefix, number, "parseFloat");
        agree(JSON.parse(text), number, "JSON.parse");
        agree((0, eval)(text), number, "a literal");
    }
    let big;
    try {
        big = BigInt(text);
    } catch {}
    if (big !== undefined) {
        agree(Number(big), number, "BigInt");
        agree(BigInt(String(big)), big, "a BigInt's toString");
    }
    return [number, prefix, parseInt(text), parseInt(text, radix), prefix.toString(radix),
        prefix.toFixed(text.length % 101), big?.toString(radix)].join();
});
