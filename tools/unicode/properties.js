// Builds the tables of general categories, binary properties, scripts and their names.
"use strict";

const assert = require("assert");
const { hex, array, string } = require("../c-table.js");
const { CODE_POINT_COUNT, SEQUENCE_PROPERTIES, codePoint, codePointsOf } = require("./database.js");

// ECMA-262 #table-binary-unicode-properties
const BINARY_PROPERTIES = `ASCII ASCII_Hex_Digit Alphabetic Any Assigned Bidi_Control Bidi_Mirrored
    Case_Ignorable Cased Changes_When_Casefolded Changes_When_Casemapped Changes_When_Lowercased
    Changes_When_NFKC_Casefolded Changes_When_Titlecased Changes_When_Uppercased Dash
    Default_Ignorable_Code_Point Deprecated Diacritic Emoji Emoji_Component Emoji_Modifier
    Emoji_Modifier_Base Emoji_Presentation Extended_Pictographic Extender Grapheme_Base
    Grapheme_Extend Hex_Digit IDS_Binary_Operator IDS_Trinary_Operator ID_Continue ID_Start
    Ideographic Join_Control Logical_Order_Exception Lowercase Math Noncharacter_Code_Point
    Pattern_Syntax Pattern_White_Space Quotation_Mark Radical Regional_Indicator Sentence_Terminal
    Soft_Dotted Terminal_Punctuation Unified_Ideograph Uppercase Variation_Selector White_Space
    XID_Continue XID_Start`.split(/\s+/);
const FLAGS = [...BINARY_PROPERTIES, "Basic_Emoji"];
const FLAG_FILES = ["PropList", "DerivedCoreProperties", "DerivedNormalizationProps",
    "emoji/emoji-data", "extracted/DerivedBinaryProperties"];

function spellings(row) {
    return [...new Set([row.shortName, row.longName, row.alias ?? row.alternate])]
        .filter(Boolean).join(" ");
}

function valuesOf(database, property) {
    return database.rows("PropertyValueAliases").filter(row => row.property === property);
}

// The categories that are not groups of others.
function leafCategories(database) {
    return valuesOf(database, "gc").filter(row => /^[A-Z][a-z]$/.test(row.shortName));
}

// Each run is its first code point, then 11 bits that index the distinct values.
function runsOf(valueAt) {
    const indices = new Map();
    const runs = [];
    for (let current = 0, previous; current < CODE_POINT_COUNT; current++) {
        const value = valueAt(current);
        if (value === previous)
            continue;
        if (!indices.has(value))
            indices.set(value, indices.size);
        runs.push(hex(current * 2 ** 11 + indices.get(value)));
        previous = value;
    }
    assert(indices.size <= 2 ** 11);
    return { runs, values: [...indices.keys()] };
}

function characterTables(database) {
    const leaves = leafCategories(database);
    const flags = new BigUint64Array(CODE_POINT_COUNT);
    const categories = new Uint8Array(CODE_POINT_COUNT);
    const combiningClasses = new Uint8Array(CODE_POINT_COUNT);
    const mark = (name, codePoints) => {
        const bit = 1n << BigInt(FLAGS.indexOf(name));
        for (const current of codePoints)
            flags[current] |= bit;
    };

    for (const row of FLAG_FILES.flatMap(database.rows)) {
        if (FLAGS.includes(row.property))
            mark(row.property, codePointsOf(row));
    }
    mark("ASCII", codePointsOf({ range: ["0", "7F"] }));
    mark("Any", flags.keys());
    mark("Basic_Emoji", database.sequences.get("Basic_Emoji").filter(s => s.length === 1).flat());
    for (const row of database.rows("extracted/DerivedGeneralCategory")) {
        const category = leaves.findIndex(leaf => leaf.shortName === row.category);
        for (const current of codePointsOf(row))
            categories[current] = category;
        if (row.category !== "Cn")
            mark("Assigned", codePointsOf(row));
    }
    for (const row of database.rows("UnicodeData"))
        combiningClasses[codePoint(row.codepoint)] = Number(row.canonicalCombiningClass);
    assert.equal(flags.reduce((all, bits) => all | bits), (1n << BigInt(FLAGS.length)) - 1n);

    const { runs, values } = runsOf(at => `${flags[at]} ${categories[at]} ${combiningClasses[at]}`);
    const column = index => values.map(value => value.split(" ")[index]);
    const enumeration = (type, prefix, names) => "typedef enum {\n" +
        names.map(name => `    ${prefix}_${name.toUpperCase()},\n`).join("") + `} ${type};`;
    return {
        constants: [
            enumeration("UnicodeCategory", "CATEGORY", leaves.map(leaf => leaf.longName)),
            enumeration("UnicodeFlag", "UNICODE_FLAG", FLAGS),
        ],
        tables: [
            array("uint32_t", "trait_runs", runs),
            array("uint64_t", "trait_flags", column(0).map(bits => hex(BigInt(bits)))),
            array("uint8_t", "trait_categories", column(1)),
            array("uint8_t", "trait_combining_classes", column(2)),
        ],
    };
}

function nameTables(database) {
    const leaves = leafCategories(database).map(leaf => leaf.shortName);
    const isMember = (leaf, group) => group === "LC" ? /L[ltu]/.test(leaf) : leaf.startsWith(group);
    const maskOf = ({ shortName }) =>
        hex(leaves.reduce((mask, leaf, bit) => mask | isMember(leaf, shortName) << bit, 0));
    const aliases = database.rows("PropertyAliases");
    return [
        string("category_names", valuesOf(database, "gc").map(spellings)),
        array("uint32_t", "category_masks", valuesOf(database, "gc").map(maskOf)),
        string("script_names", valuesOf(database, "sc").map(spellings)),
        string("flag_names", BINARY_PROPERTIES.map(
            longName => spellings(aliases.find(row => row.longName === longName) ?? { longName }))),
        string("sequence_names", [...SEQUENCE_PROPERTIES, "RGI_Emoji"]),
    ];
}

// Each list is a script, a count, and that many extensions.
function scriptTables(database) {
    const names = valuesOf(database, "sc");
    const indexOf = name => names.findIndex(row => row.shortName === name || row.longName === name);
    const scripts = new Uint8Array(CODE_POINT_COUNT).fill(indexOf("Unknown"));
    const extensions = new Map();
    assert(names.length <= 0x100);
    for (const row of database.rows("Scripts"))
        scripts.fill(indexOf(row.script), codePoint(row.range[0]), codePoint(row.range.at(-1)) + 1);
    for (const row of database.rows("ScriptExtensions")) {
        for (const current of codePointsOf(row))
            extensions.set(current, row.extension.split(" ").map(indexOf));
    }
    const { runs, values } = runsOf(at => {
        const list = extensions.get(at) ?? [scripts[at]];
        return [scripts[at], list.length, ...list].join(" ");
    });
    return [
        `#define SCRIPT_LIST_COUNT ${values.length}`,
        array("uint32_t", "script_runs", runs),
        array("uint8_t", "script_lists", values.flatMap(value => value.split(" "))),
    ];
}

module.exports = { characterTables, nameTables, scriptTables };
