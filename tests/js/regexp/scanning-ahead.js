// Machine code passes over places where the first few characters cannot match. A sticky copy of the
// pattern, tried at each place, does not.
let seed = 7;
const below = limit => ((seed = Math.imul(seed, 1664525) + 1013904223 | 0) >>> 8) % limit;
const text = length => Array.from({ length }, () => "aaabbcAB1 \n\xe9"[below(12)]).join("");

function firstMatchByTrying(sticky, input) {
    for (let start = 0; start <= input.length; start++) {
        sticky.lastIndex = start;
        const match = sticky.exec(input);
        if (match)
            return `${start} ${match}`;
    }
    return "none";
}

for (const pattern of [/\b(?:abc|bca|c1a)\b/i, /[ab]{3}c/, /[ab]{2,4}?c1/, /(?:a|bb)+c[AB]/, /[ab]*c1 /, /(?:[ab]c){2}/,
    /[ab]a(?=c)ca/, /[ab]ab(?<!aab)/, /([ab])ab\1/, /(?:^a|b)b[c\xe9]$/m, /[ab]{9}/, /(?:aaaaaaaab|b1)[ab]/,
    /(?:a?b?){2,3}c[ab]a/, /(?:aa|ab|ac|ba|bb|bc|ca|cb|cc|1a)[AB]/, /[ab]\u0100?a\n/, /[^a][^b][^c]\xe9/]) {
    const sticky = new RegExp(pattern, pattern.flags + "y");
    pattern.test(text(70000));
    for (let round = 0; round < 120; round++) {
        const input = text(below(90)), match = pattern.exec(input);
        assertSame(match ? `${match.index} ${match}` : "none", firstMatchByTrying(sticky, input), `${pattern} in ${input}`);
    }
}
