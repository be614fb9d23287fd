// What the bundled suites share: repeatable random numbers, a digest, and a check.
"use strict";

function randomSource(seed) {
    let state = seed;
    const next = () => {
        state ^= state << 13;
        state ^= state >>> 17;
        state ^= state << 5;
        return (state >>> 0) / 2 ** 32;
    };
    return {
        next,
        below: limit => Math.floor(next() * limit),
        pick: items => items[Math.floor(next() * items.length)],
    };
}

// FNV-1a.
function digest(text) {
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++)
        hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
    return (hash >>> 0).toString(16);
}

function check(condition, what) {
    if (!condition)
        throw new Error(`wrong result: ${what}`);
}

const WORDS = ("amber basin cedar delta ember fjord grove harbor islet juniper kelp lagoon marsh " +
    "nettle orchard prairie quarry ridge summit tundra upland valley willow yarrow").split(" ");
