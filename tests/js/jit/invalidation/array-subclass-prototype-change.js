// A subclass of Array whose prototype chain is replaced finds the new chain's elements.
load("../fixtures/warm.js");

class Row extends Array {}
const holeOf = row => row[0];
const row = new Row(2);
warm(() => assertSame(holeOf(row), undefined), holeOf);
Object.setPrototypeOf(Row.prototype, ["inherited"]);
assertSame(holeOf(row), "inherited");
assertSame(row.indexOf("inherited"), 0);
