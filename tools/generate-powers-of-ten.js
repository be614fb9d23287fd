// Generates the tables behind support/power_of_ten.h. Run: node tools/generate-powers-of-ten.js
"use strict";

const assert = require("assert");
const { hex, array, writeHeader } = require("./c-table.js");

const STEP = 27; // 5^26 still fits 64 bits.
const MIN = -13 * STEP;
const MAX = 324;

function topBits(value, count) {
    return value >> BigInt(value.toString(2).length - count);
}

function significand(exponent) {
    const power = 10n ** BigInt(Math.abs(exponent));
    return topBits(exponent < 0 ? (1n << 2048n) / power : power, 128);
}

const fives = Array.from({ length: STEP }, (_, exponent) => 5n ** BigInt(exponent));
const anchors = [];
const corrections = [];
for (let exponent = MIN; exponent <= MAX; exponent++) {
    const index = exponent - MIN;
    if (index % STEP === 0)
        anchors.push(significand(exponent));
    const shortfall = significand(exponent) - topBits(anchors.at(-1) * fives[index % STEP], 128);
    const estimate = significand(exponent) - shortfall;
    assert(shortfall >= 0n && shortfall < 4n && estimate >> 64n === significand(exponent) >> 64n);
    corrections[index >> 2] |= Number(shortfall) << index % 4 * 2;
}

writeHeader("powers_of_ten.h", ["What power_of_ten_significand computes its results from."], [
    `#define POWER_OF_TEN_MIN (${MIN})\n#define POWER_OF_TEN_MAX ${MAX}\n` +
        `#define POWER_OF_TEN_STEP ${STEP}`,
    array("uint64_t", "powers_of_five", fives.map(hex)),
    array("Uint128", "power_of_ten_anchors",
        anchors.map(anchor => `{ ${hex(anchor >> 64n)}, ${hex(BigInt.asUintN(64, anchor))} }`)),
    array("uint8_t", "power_of_ten_corrections", corrections),
]);
