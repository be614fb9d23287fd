// Builds the tables of general categories, binary properties, scripts and their names.
"use strict";

const assert = require("assert");
const { hex, array, string } = require("../c-table.js");
const { CODE_POINT_COUNT, SEQUENCE_PROPERTIES } = require("./database.js");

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

function spellings(row) {
    return [...new Set([row.shortName, row.longName, row.alias ?? row.alternate])]
        .filter(Boolean).join(" ");
}

function categoryRows(database) {
    return database.rows("PropertyValueAliases").filter(row => row.property === "gc");
}

// The categories that are not groups of others.
function leafCategories(database) {
    return categoryRows(database).filter(row => /^[A-Z][a-z]$/.test(row.shortName));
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

// No package lists the classes of the marks that Unicode 17 added. Each takes the class of the older
// mark that Node's normaliser, given the two in either order, leaves in place.
async function combiningClassesOf(database) {
    assert.equal(process.versions.unicode, "17.0", "This needs a Node.js built with Unicode 17");
    const isStable = (...codePoints) =>
        String.fromCodePoint(...codePoints).normalize("NFD") === String.fromCodePoint(...codePoints);
    const classes = new Uint8Array(CODE_POINT_COUNT);
    const examples = new Map();
    for (const row of database.rows("UnicodeData")) {
        const current = parseInt(row.codepoint, 16);
        classes[current] = row.canonicalCombiningClass;
        if (classes[current] && isStable(current))
            examples.set(classes[current], current);
    }
    for (const current of await database.members("Binary_Property", "Assigned")) {
        if (classes[current] || !isStable(current) || isStable(examples.get(240), current))
            continue;
        [classes[current]] = [...examples]
            .find(([, example]) => isStable(example, current) && isStable(current, example));
    }
    return classes;
}

async function characterTables(database) {
    const leaves = leafCategories(database);
    const flags = new BigUint64Array(CODE_POINT_COUNT);
    const categories = new Uint8Array(CODE_POINT_COUNT);
    const combiningClasses = await combiningClassesOf(database);
    const mark = (name, codePoints) => {
        const bit = 1n << BigInt(FLAGS.indexOf(name));
        for (const current of codePoints)
            flags[current] |= bit;
    };

    for (const name of BINARY_PROPERTIES)
        mark(name, await database.members("Binary_Property", name));
    mark("Basic_Emoji", (await database.sequences("Basic_Emoji")).filter(s => s.length === 1).flat());
    for (const [category, { longName }] of leaves.entries()) {
        for (const current of await database.members("General_Category", longName))
            categories[current] = category;
    }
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
    const scriptSpellings = name => [...new Set(
        [...database.scriptAliases].filter(([, longName]) => longName === name).flat())].join(" ");
    return [
        string("category_names", categoryRows(database).map(spellings)),
        array("uint32_t", "category_masks", categoryRows(database).map(maskOf)),
        string("script_names", database.values("Script").map(scriptSpellings)),
        string("flag_names", BINARY_PROPERTIES.map(
            longName => spellings(aliases.find(row => row.longName === longName) ?? { longName }))),
        string("sequence_names", [...SEQUENCE_PROPERTIES, "RGI_Emoji"]),
    ];
}

// Each list is a script, a count, and that many extensions.
async function scriptTables(database) {
    const scripts = new Uint8Array(CODE_POINT_COUNT);
    const extensions = Array.from(scripts, () => []);
    for (const [script, name] of database.values("Script").entries()) {
        assert(script <= 0xFF);
        for (const current of await database.members("Script", name))
            scripts[current] = script;
        for (const current of await database.members("Script_Extensions", name))
            extensions[current].push(script);
    }
    const { runs, values }
        = runsOf(at => [scripts[at], extensions[at].length, ...extensions[at]].join(" "));
    return [
        `#define SCRIPT_LIST_COUNT ${values.length}`,
        array("uint32_t", "script_runs", runs),
        array("uint8_t", "script_lists", values.flatMap(value => value.split(" "))),
    ];
}

module.exports = { characterTables, nameTables, scriptTables };
