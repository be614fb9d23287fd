// Builds the tables of emoji sequences. support/unicode/property.c gives the layout.
"use strict";

const assert = require("assert");
const { hex, array } = require("../c-table.js");
const { SEQUENCE_PROPERTIES, varint } = require("./database.js");

function compareSequences(left, right) {
    const index = left.findIndex((value, i) => value !== right[i]);
    return index < 0 ? left.length - right.length : left[index] - (right[index] ?? -1);
}

// Each sequence becomes the length it shares with the one before, and the rest.
function frontCode(sequences) {
    return sequences.filter(sequence => sequence.length > 1).sort(compareSequences)
        .map((sequence, i, sorted) => {
            const shared = sequence.findIndex((value, at) => value !== sorted[i - 1]?.[at]);
            assert(shared >= 0 && sequence.length < 16);
            return { shared, rest: sequence.slice(shared) };
        });
}

async function sequenceTables(database) {
    const properties = (await Promise.all(SEQUENCE_PROPERTIES.map(database.sequences))).map(frontCode);
    const uses = new Map();
    for (const value of properties.flat().flatMap(entry => entry.rest))
        uses.set(value, (uses.get(value) ?? 0) + 1);
    const alphabet = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a) || a - b);

    const bytes = [], offsets = [0];
    for (const entries of properties) {
        for (const { shared, rest } of entries)
            bytes.push(shared << 4 | rest.length, ...rest.flatMap(at => varint(alphabet.indexOf(at))));
        offsets.push(bytes.length);
    }
    return [
        array("uint32_t", "sequence_alphabet", alphabet.map(hex)),
        array("uint16_t", "sequence_offsets", offsets),
        array("uint8_t", "sequence_bytes", bytes),
    ];
}

module.exports = { sequenceTables };
