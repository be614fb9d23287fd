// Compiled code reads a date's fields without a call frame.
load("../jit/fixtures/warm.js");

const read = date => [date.getFullYear(), date.getMonth(), date.getDate(), date.getHours(), date.getMinutes(),
    date.getSeconds(), date.getMilliseconds(), date.getDay(), date.getTime() - +date];
const date = new Date(2020, 1, 29, 13, 14, 15, 16);
warm(() => read(date), read, 15000);
assertDeepEqual(read(date), [2020, 1, 29, 13, 14, 15, 16, 6, 0]);
assertDeepEqual(read(new Date(NaN)), Array(9).fill(NaN));
assertThrows(TypeError, () => read(Object.create(date)));

// Two reads with a change between them are not merged.
function advance(date) {
    const before = date.getSeconds();
    date.setTime(date.getTime() + 1000);
    return (date.getSeconds() - before + 60) % 60;
}
warm(() => assertSame(advance(date), 1), advance, 15000);
