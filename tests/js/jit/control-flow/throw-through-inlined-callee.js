// A throw from a small hot callee unwinds each frame in order, keeps locals, and names the frames in any stack text.
load("../fixtures/warm.js");

const unwound = [];
function innerStep(x) { if (x < 0) throw new RangeError("negative"); return x + 1; }
function middleStep(x) { try { return innerStep(x) * 2; } finally { if (x < 0) unwound.push("middle"); } }
function outerStep(x) {
    const local = { stage: 1 };
    try { local.stage = 2; const r = middleStep(x); local.stage = 3; return r; }
    catch (error) { unwound.push("outer"); return { error, stage: local.stage }; }
}
warm(i => assertSame(outerStep(i), 2 * i + 2, "training"), outerStep);
const { error, stage } = outerStep(-1);
assertSame(error.message, "negative", "message");
assertSame(stage, 2, "local state at the throw");
assertSame(unwound.join(), "middle,outer", "unwinding order");
if (typeof error.stack === "string") {
    assertSame(String(error.stack.match(/(inner|middle|outer)Step/g)), "innerStep,middleStep,outerStep", "frames");
}
