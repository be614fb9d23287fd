// What a script changes while a function is being compiled on the other thread is never missed.
// flags: --forceConcurrentJIT=1
load("../fixtures/warm.js");

// Long enough that compiling it takes longer than the few calls around it.
function longFunction(term) {
    const lines = Array.from({ length: 150 }, (_, index) => `if (n !== ${-1 - index}) sum += ${term};`);
    return freshFunction("n", `let sum = 0; ${lines.join("\n")} return sum / ${lines.length};`);
}

// Its next call starts a compilation.
function urge(subject, expected) {
    noInline(subject);
    for (let round = 0; round < 2; round++) {
        $262.tiers.promote(subject);
        assertSame(subject(0), expected);
    }
}

function checkChange(term, change) {
    const subject = longFunction(term);
    const before = subject(0);
    urge(subject, before);
    change(before + 1);
    for (let count = 0; count < 20; count++)
        assertSame(subject(0), before + 1, term);
    warm(() => assertSame(subject(0), before + 1, term), subject);
}

var variable = 1;
checkChange("variable", value => { variable = value; });

let lexical = 1;
checkChange("lexical", value => { lexical = value; });

class Base { get() { return 1; } }
var instance = new (class extends Base {});
checkChange("instance.get()", value => { Base.prototype.get = () => value; });
checkChange("instance.get()", value => { Object.getPrototypeOf(instance).get = () => value; });

var holey = [0, , 2];
checkChange("holey[1] ?? 1", value => { Array.prototype[1] = value; });
delete Array.prototype[1];

// A function may die before its code is ready, and takes what it refers to along.
var references = [];
function abandon() {
    const held = { value: 1 };
    const subject = freshFunction("held", `return ${longFunction("held.value")}`)(held);
    urge(subject, 1);
    references.push(new WeakRef(held));
}
for (let round = 0; round < 10; round++) {
    abandon();
    if (round % 3 === 0)
        gc();
}
asyncTest(async () => {
    await new Promise(resolve => setTimeout(resolve, 0));
    gc();
    assert(references.filter(reference => !reference.deref()).length >= 5, "most were freed");
});

// A loop goes on running meanwhile, and is entered once its code is there.
function spin() {
    let turns = 0;
    while (turns < 1e5 || !runsIn("optimized", spin))
        turns++;
    return turns;
}
assert(spin() >= 1e5, "the loop ran");
