// break can leave a labelled block, if or switch, and restores the outer scope.
let trail = "";
const name = "outer";
block: { const name = "inner"; trail += (() => name)(); if (trail) break block; trail += "?"; }
trail += " " + name;
branch: if (trail) { for (;;) break branch; } else trail += "?";
choice: switch (1) { case 1: do { break choice; } while (false); default: trail += "?"; }
first: second: for (let i = 0; i < 2; i++) { trail += i; for (;;) continue first; }
assertSame(trail, "inner outer01", "path taken");
