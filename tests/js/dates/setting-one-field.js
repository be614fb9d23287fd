// Setting one field gives the same date as constructing it, and the getters see the change.
const FIELDS = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"];
for (const zone of ["", "UTC"]) {
    const read = date => FIELDS.map(field => date[`get${zone}${field}`]());
    const construct = fields => zone ? Date.UTC(...fields) : new Date(...fields).getTime();
    for (const start of [[2024, 2, 9, 2, 30, 15, 500], [1901, 11, 31, 23, 59, 59, 999]]) {
        for (let field = 2; field < FIELDS.length; field++) {
            for (const value of [0, -0.9, 1.9, -1, 10, 400, -999999, 1e6, 1e12, NaN]) {
                const date = new Date(construct(start)), expected = construct(start.with(field, value));
                assertSame(read(date).join(), start.join());
                assertSame(date[`set${zone}${FIELDS[field]}`](value), expected, `${FIELDS[field]} ${value}`);
                assertSame(read(date).join(), read(new Date(expected)).join());
            }
        }
    }
}
