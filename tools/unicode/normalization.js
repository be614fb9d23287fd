// Builds the decomposition and composition tables. support/unicode/normalize.c gives the layouts.
"use strict";

const assert = require("assert");
const { hex, array } = require("../c-table.js");
const { varint } = require("./database.js");

const MAX_BLOCK_ENTRIES = 16;
const MAX_GAP = 4;

const zigzag = value => value < 0 ? -2 * value - 1 : 2 * value;

function decompositionTables(entries) {
    const firsts = [], offsets = [], bytes = [];
    let previous = -Infinity, blockSize = 0, base = 0;
    for (const { from, to, isCompatibility } of entries) {
        if (from - previous > MAX_GAP || blockSize === MAX_BLOCK_ENTRIES) {
            firsts.push(hex(from));
            offsets.push(bytes.length);
            previous = from - 1;
            blockSize = base = 0;
        }
        assert(to.length < 32);
        bytes.push(to.length << 3 | isCompatibility << 2 | from - previous - 1);
        bytes.push(...varint(zigzag(to[0] - base)), ...to.slice(1).flatMap(varint));
        previous = from;
        base = to[0];
        blockSize++;
    }
    assert(bytes.length <= 0xFFFF);
    return [
        `#define MAX_DECOMPOSITION_LENGTH ${Math.max(...entries.map(entry => entry.to.length))}`,
        array("uint32_t", "decomposition_block_firsts", firsts),
        array("uint16_t", "decomposition_block_offsets", [...offsets, bytes.length]),
        array("uint8_t", "decomposition_bytes", bytes),
    ];
}

async function normalizationTables(database) {
    const isHangulSyllable = codePoint => codePoint >= 0xAC00 && codePoint <= 0xD7A3;
    const entries = [];
    for (const type of database.values("Decomposition_Mapping")) {
        for (const [from, to] of await database.members("Decomposition_Mapping", type)) {
            if (!isHangulSyllable(from))
                entries.push({ from, to, isCompatibility: type !== "Canonical" });
        }
    }
    entries.sort((a, b) => a.from - b.from);
    const excluded = new Set(await database.members("Binary_Property", "Full_Composition_Exclusion"));
    const compositions = BigUint64Array.from(
        entries.filter(entry => !entry.isCompatibility && !excluded.has(entry.from)),
        ({ from, to }) => BigInt(to[0]) << 42n | BigInt(to[1]) << 21n | BigInt(from)).sort();
    return [
        ...decompositionTables(entries),
        array("uint64_t", "compositions", Array.from(compositions, hex)),
    ];
}

module.exports = { normalizationTables };
