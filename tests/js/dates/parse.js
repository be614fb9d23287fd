// Date.parse takes the ISO format and the usual looser ones, and refuses what is not a date.
const instant = Date.UTC(2004, 2, 9, 17, 6, 7);
for (const text of [
    "2004-03-09T17:06:07Z", "2004-03-09T18:36:07.0009+01:30", "2004-03-09T12:06:07-0500",
    "2004-03-09 17:06:07Z", "2004-3-9T17:06:07Z", "2004-03-09 18:06:07 +01:00", "2004/03/09 17:06:07 UTC",
    "Tue, 09 Mar 2004 17:06:07 GMT", "Tuesday, 09-Mar-04 17:06:07 GMT", "9 March 2004 12:06:07 EST",
    "Tue Mar 09 2004 09:06:07 GMT-0800 (Pacific (Standard) Time)", "Tue Mar 9 17:06:07 +0000 2004",
    "March 9, 2004 5:06:07 PM GMT", "3/9/2004, 5:06:07\u202fpm gmt", " Mar. 9 2004 17:06:07 GMT\n",
])
    assertSame(Date.parse(text), instant, text);

assertSame(Date.parse("2004-03"), Date.UTC(2004, 2));
assertSame(Date.parse("2004-03-09T24:00Z"), Date.UTC(2004, 2, 10));
for (const text of ["2004-03-09T00:00", "2004-3-9", "3/9/04", "Mar 9 2004 12:00 am", "2004 Mar 9"])
    assertSame(Date.parse(text), new Date(2004, 2, 9).getTime(), text);

for (const text of ["", "March", "hello", "2004-13-01", "2004-03-32", "2004-03-09T24:01Z", "2004-03-09T17Z",
    "2004-03-09T17:06+25:00", "-000000-01-01", "Mar 9 2004 13:00 pm", "Mar 9 2004 soon", "1/2/3/4",
    "9".repeat(100), "2004-03-09\0", "Mar 9 2004 1:00 +" + "9".repeat(30)])
    assertSame(Date.parse(text), NaN, text);

for (const year of [-271820, -1, 0, 31, 99, 1969, 2024, 10000, 275759]) {
    const date = new Date(0);
    date.setUTCFullYear(year, 5, 15);
    assertSame(Date.parse(date.toISOString()), +date, date.toISOString());
    assertSame(Date.parse(date.toUTCString()), +date, date.toUTCString());
    // Early offsets have seconds, which the text leaves out.
    assert(Math.abs(Date.parse(date.toString()) - date) < 60000, date.toString());
    assertSame(Date.parse(date.toLocaleString()), +date, date.toLocaleString());
}
