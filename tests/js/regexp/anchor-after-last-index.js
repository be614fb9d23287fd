// Resuming a match at lastIndex does not move the start of the input or hide earlier characters.
assertSame("---x".replace(/^-/g, "+"), "+--x", "start anchor");
assertSame("xx\nxx".replace(/^x/gm, "y"), "yx\nyx", "line anchor");
assertSame("oo oo".replace(/\bo/g, "O"), "Oo Oo", "word boundary");
const sticky = /(?<=\$)\d/y;
sticky.lastIndex = 1;
assertSame(sticky.exec("$5")?.[0], "5", "lookbehind before lastIndex");
