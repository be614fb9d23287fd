// RegExp.$1 and its relatives describe the last successful match.
/(b)(x)?(c)/.test("abcd");
/z/.test("abcd");
assertDeepEqual([RegExp.$1, RegExp.$2, RegExp.$3, RegExp.$4], ["b", "", "c", ""]);
assertDeepEqual([RegExp.leftContext, RegExp.lastMatch, RegExp.rightContext], ["a", "bc", "d"]);
assertDeepEqual([RegExp.lastParen, RegExp.input], ["c", "abcd"]);

RegExp.input = 12;
assertDeepEqual([RegExp.$_, RegExp["$&"]], ["12", "bc"]);

const regexp = /(?<=(.))b/g;
regexp.lastIndex = 2;
regexp.exec("abcb");
regexp.compile("other");
assertDeepEqual([RegExp.$1, RegExp["$`"], RegExp.input], ["c", "abc", "abcb"]);

assertSame("a1b2".replace(/[a-z](\d)/g, () => RegExp.$1), "12");
