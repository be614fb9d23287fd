// Whatever Date.parse accepts must be a time value that reads back from each standard format.
// seed: 2026-12-25T19:05:00.123+01:00
// seed: -271821-04-20T00:00:00Z
// seed: Fri Dec 25 2026 19:05:00 GMT-0300 (Chile Summer Time)
// seed: Fri, 25 Dec 2026 19:05:00 GMT
// seed: 12/25/26, 7:05 PM EST
(function check(text) {
    const time = Date.parse(text);
    if (Number.isNaN(time))
        return "invalid";
    const date = new Date(time), wholeSeconds = time - date.getUTCMilliseconds();
    if (!Object.is(date.getTime(), time) || Date.parse(date.toISOString()) !== time)
        throw new Error(`${time} does not read back`);
    for (const written of [date.toString(), date.toUTCString()]) {
        if (Date.parse(written) !== wholeSeconds)
            throw new Error(`${written} does not read back`);
    }
    return time;
});
