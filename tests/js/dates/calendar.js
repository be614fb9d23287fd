// The calendar agrees with counting days one by one, and local fields agree with the zone's offset.
const DAY = 86400000;
const isLeap = year => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
let time = Date.UTC(1600, 0), weekday = 6;
for (let year = 1600; year <= 2001; year++) {
    [31, 28 + isLeap(year), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].forEach((length, month) => {
        assertSame(Date.UTC(year, month), time);
        time += length * DAY;
        weekday = (weekday + length) % 7;
        const last = new Date(time - 1);
        assertSame(last.getUTCFullYear() * 10000 + last.getUTCMonth() * 100 + last.getUTCDate(),
            year * 10000 + month * 100 + length);
        assertSame(last.getUTCDay(), (weekday + 6) % 7);
    });
}

for (let day = 0; day < 800; day++) {
    const noon = new Date(2020, 0, 1 + day, 12);
    assertSame(noon.getHours(), 12);
    assertSame(noon - noon.getTimezoneOffset() * 60000, Date.UTC(2020, 0, 1 + day, 12));
}

assertSame(new Date(-8.64e15).toISOString(), "-271821-04-20T00:00:00.000Z");
assertSame(new Date(8.64e15 + 1).getTime(), NaN);
assertSame(Date.UTC(2000, -25, 0), Date.UTC(1997, 10, 30));
assertSame(Date.UTC(1e300), NaN);
assertSame(new Date(NaN).setUTCFullYear(1970), 0);
assertSame(new Date(NaN).setUTCHours(0), NaN);
assertSame(new Date(2004, 2, 9, 0, 6, 7).toLocaleString(), "3/9/2004, 12:06:07 AM");
assertThrows(RangeError, () => new Date(NaN).toISOString());
