// A global replace starts at zero and leaves lastIndex at zero; a plain one leaves it alone.
const every = /o/g, once = /o/;
every.lastIndex = 4;
assertSame("foo boo".replace(every, "0"), "f00 b00", "starts at zero");
assertSame(every.lastIndex, 0, "after matches");
every.lastIndex = 2;
assertSame("xyz".replace(every, "0"), "xyz", "no match");
assertSame(every.lastIndex, 0, "after no match");
once.lastIndex = 4;
assertSame("foo boo".replace(once, "0"), "f0o boo", "not global");
assertSame(once.lastIndex, 4, "left alone");
