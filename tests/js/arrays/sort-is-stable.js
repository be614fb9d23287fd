// Elements that compare equal keep their input order, in short and long arrays.
assertSame("pear fig plum kiwi yam date nut lime".split(" ").sort((a, b) => a.length - b.length).join(" "),
    "fig yam nut pear plum kiwi date lime", "by length");
for (const n of [11, 33, 1000]) {
    const ids = Array.from({ length: n }, (_, i) => i), group = i => i * 7 % 3;
    const want = [0, 1, 2].flatMap(g => ids.filter(i => group(i) === g));
    assertSame(ids.sort((a, b) => group(a) - group(b)).join(), want.join(), `${n} elements`);
}
