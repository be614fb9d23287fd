// Code that took something for constant stops at once when a callee changes it.
load("../fixtures/warm.js");

let change = () => {};
function hook() { change(); }
noInline(hook);

function checkAcross(read, action, before, after) {
    const both = freshFunction("read, hook",
        "return () => { const first = read(); hook(); return [first, read()]; }")(read, hook);
    change = () => {};
    warm(both);
    change = action;
    assertDeepEqual(both(), [before, after], read);
}

class Shape { area() { return 1; } }
const shape = new Shape();
checkAcross(() => shape.area(), () => { Shape.prototype.area = () => 2; }, 1, 2);

var setting = 10;
checkAcross(() => setting, () => { setting = 11; }, 10, 11);

checkAcross(() => Math.floor(2.5), () => { Math.floor = Math.ceil; }, 2, 3);

function Made() {}
Made.prototype.kind = "old";
checkAcross(() => new Made().kind, () => { Made.prototype = { kind: "new" }; }, "old", "new");

const parent = { inherited: 1 }, child = Object.create(parent);
checkAcross(() => child.inherited, () => Object.setPrototypeOf(child, { inherited: 2 }), 1, 2);

// The change comes from a slow path, and several frames of the same code are waiting.
var depthStep = 1;
const trap = { valueOf() { change(); return 0; } };
function descend(depth) { return depth ? descend(depth - 1) + depthStep : trap * 1 + depthStep; }
change = () => {};
warm(() => descend(3), descend);
change = () => { depthStep = 100; };
assertSame(descend(5), 600);

const holes = [0, , 2];
checkAcross(() => holes[1], () => { Array.prototype[1] = "inherited"; }, undefined, "inherited");
delete Array.prototype[1];
