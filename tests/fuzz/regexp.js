// The text is a pattern, its flags and an input, with a backtick after each of the first two.
// seed: (a|ab)(c|bcd)(d*)`g`abcd abcd
// seed: (?<year>\d{4})-(?<month>\d\d)\k<month>?`dy`2026-1212
// seed: (?<=\$|(?<!-)\b)[^\s\W]+?(?=\.)(?!x)$`ims`$Price.
// seed: [\p{L}--[a-z]][\q{ab|c}&&\P{Lu}]\u{1F600}*`vi`Éc
// seed: (?i:a\x41\cJ)(?-i:[\b\0-\7]){2,3}\1\p{Script=Greek}`u`aA
(function check(text) {
    const [source, flags = "", ...rest] = text.split("`"), input = rest.join("`");
    let pattern;
    try {
        pattern = new RegExp(source, flags);
    } catch (error) {
        if (error instanceof SyntaxError || error instanceof RangeError)
            return error.name;
        throw error;
    }
    if (new RegExp(pattern.source, flags).source !== pattern.source)
        throw new Error("the source does not read back");
    const results = [];
    for (const subject of [input, `${input}\u0100`, input]) {
        const match = pattern.exec(subject);
        results.push(match, match?.index, match?.groups, match?.indices, pattern.lastIndex,
            subject.replace(pattern, "[$&$1$<a>]"), subject.split(pattern));
    }
    return JSON.stringify(results);
});
