// The short cuts in localeCompare agree with the full comparison, which a leading accent forces.
const compare = (left, right) => left.localeCompare(right);
const UNITS = ["", "a", "A", "b", "Z", "0", "9", " ", "_", "\0", "\x01", "\x7f", "\u0301", "\xe1"];
const words = ["", "prefix7", "prefix78"].flatMap(prefix =>
    UNITS.flatMap(first => UNITS.map(second => [prefix, first, second].join(""))));
for (let i = 0; i < words.length; i++) {
    for (let j = i % 7; j < words.length; j += 7) {
        const left = words[i], right = words[j];
        if (compare(left, right) !== compare(`\xe9.${left}`, `\xe9.${right}`))
            throw new Error(`wrong order for ${JSON.stringify([left, right])}`);
    }
}
assertReached("baseline", compare);
