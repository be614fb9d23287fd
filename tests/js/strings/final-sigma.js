// Capital sigma lowers to the final form only at the end of a word.
assertSame("\u03a3\u039f\u03a3".toLowerCase(), "\u03c3\u03bf\u03c2", "start and end");
assertSame("\u03a3".toLowerCase(), "\u03c3", "alone");
assertSame("\u039f\u03a3 \u039f".toLowerCase(), "\u03bf\u03c2 \u03bf", "before a space");
assertSame("\u039f\u03a3'\u039f".toLowerCase(), "\u03bf\u03c3'\u03bf", "apostrophe inside a word");
assertSame("\u039f\u0301\u03a3".toLowerCase(), "\u03bf\u0301\u03c2", "after a combining mark");
