// Date.parse reads back the day-first text of toUTCString, and the other two standard formats.
// time-zones: UTC America/Santiago
assertSame(Date.parse("Tue, 09 Mar 2004 05:06:07 GMT"), 1078808767000, "day first");
for (const time of [0, 951782400000, 1078808767000, 4102444799000]) {
    const date = new Date(time);
    assertSame(Date.parse(date.toUTCString()), time, date.toUTCString());
    assertSame(Date.parse(date.toISOString()), time, date.toISOString());
    assertSame(Date.parse(date.toString()), time, date.toString());
}
