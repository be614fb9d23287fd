// The indent of JSON.stringify is clamped to between zero and ten.
assertSame(JSON.stringify([1], null, -4), "[1]", "negative");
assertSame(JSON.stringify([1], null, -Infinity), "[1]", "minus infinity");
assertSame(JSON.stringify([1], null, 2.9), "[\n  1\n]", "fraction");
assertSame(JSON.stringify([1], null, 2 ** 32), `[\n${" ".repeat(10)}1\n]`, "huge");
assertSame(JSON.stringify([1], null, "abcdefghijkl"), "[\nabcdefghij1\n]", "long string");
