// Builds the tables of case mappings and of characters that match when case is ignored.
"use strict";

const assert = require("assert");
const { hex, array } = require("../c-table.js");

const MAX_RANGE_LENGTH = 511;
const MAX_EQUIVALENTS = 4;

// What each of CaseRange's patterns adds to the character at an offset, in the enum's order.
const PATTERNS = [
    (offset, delta) => delta,
    (offset, delta) => offset % 2 ? 0 : delta,
    (offset, delta) => offset % 2 ? -delta : delta,
];

function caseRanges(name, mapping) {
    const deltaAt = at => (mapping.get(at) ?? at) - at;
    const rows = [];
    let covered = 0;
    for (const first of [...mapping.keys()].sort((a, b) => a - b)) {
        const delta = deltaAt(first);
        if (first < covered || !delta)
            continue;
        const lengths = PATTERNS.map(pattern => {
            let length = 1;
            while (length < MAX_RANGE_LENGTH && deltaAt(first + length) === pattern(length, delta))
                length++;
            return length;
        });
        const length = Math.max(...lengths);
        rows.push(`{ ${hex(first)}, ${length}, ${lengths.indexOf(length)}, ${delta} }`);
        covered = first + length;
    }
    return array("CaseRange", name, rows);
}

// Links the characters that share a canonical form into a ring.
function ringsOf(canonical) {
    const groups = new Map();
    for (const [from, to] of canonical) {
        assert.equal(canonical.get(to) ?? to, to);
        groups.set(to, (groups.get(to) ?? new Set([to])).add(from));
    }
    return new Map([...groups.values()].flatMap(group => {
        assert(group.size <= MAX_EQUIVALENTS);
        const members = [...group].sort((a, b) => a - b);
        return members.map((member, i) => [member, members[(i + 1) % members.length]]);
    }));
}

async function caseTables(database) {
    const upper = await database.members("Simple_Case_Mapping", "Uppercase");
    const lower = await database.members("Simple_Case_Mapping", "Lowercase");
    const folded = new Map([...await database.members("Case_Folding", "C"),
        ...await database.members("Case_Folding", "S")]);

    // Rows of a character and its full mapping, where that is longer than one character.
    const expansionsOf = async name => [...await database.members("Special_Casing", name)]
        .map(entry => entry.flat()).filter(row => row.length > 2).sort((a, b) => a[0] - b[0]);
    const expansionTable = (name, rows) => array("CaseExpansion", name,
        rows.map(([from, ...to]) => `{ ${hex(from)}, { ${to.map(hex).join(", ")} } }`));
    const upperExpansions = await expansionsOf("Uppercase");
    const lowerExpansions = await expansionsOf("Lowercase");
    upperExpansions.forEach(([from]) => upper.delete(from));
    lowerExpansions.forEach(([from]) => lower.delete(from));

    // ECMA-262 #sec-runtime-semantics-canonicalize-ch
    const legacy = new Map(
        [...upper].filter(([from, to]) => from <= 0xFFFF && (from < 0x80 || to >= 0x80)));
    return [
        caseRanges("upper_ranges", upper),
        caseRanges("lower_ranges", lower),
        caseRanges("folding_ranges", folded),
        caseRanges("folding_rings", ringsOf(folded)),
        caseRanges("legacy_rings", ringsOf(legacy)),
        expansionTable("upper_expansions", upperExpansions),
        expansionTable("lower_expansions", lowerExpansions),
    ];
}

module.exports = { caseTables };
