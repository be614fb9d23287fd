// A literal's pieces are remembered, and each call still gets an array of its own.
for (let round = 0; round < 4; round++) {
    const pieces = "a.bb.0..ccc".split(".");
    assertDeepEqual(pieces, ["a", "bb", "0", "", "ccc"]);
    pieces[0] = "changed";
    pieces.length = 2;
}
for (let round = 0; round < 4; round++) {
    for (let repeat = 0; repeat < 3; repeat++)
        assertDeepEqual("a.b c".split(round & 1 ? " " : "."), round & 1 ? ["a.b", "c"] : ["a", "b c"]);
    assertDeepEqual(["a.b c".split(".", 1), "a.b c".split(".", 0), "a.b c".split(), "a.b c".split(undefined, 0)], [["a"], [], ["a.b c"], []]);
    assertDeepEqual(["x\u0100".split(""), "xyz".split("", 2), "".split(""), "".split(".")], [["x", "\u0100"], ["x", "y"], [], [""]]);
    gc();
}
