// A hot loop sees a buffer shrink or grow at once, through both tracking and fixed-length views.
load("../fixtures/warm.js");

function run(resizeAt, elements) {
    const buffer = new ArrayBuffer(4000, { maxByteLength: 8000 });
    const tracking = new Int32Array(buffer).fill(1), fixed = new Int32Array(buffer, 0, 1000);
    let iterations = 0, sum = 0, missing = 0;
    for (let i = 0; i < tracking.length; i++) {
        if (i === resizeAt) buffer.resize(elements * 4);
        iterations++;
        sum += tracking[i] ?? 0;
        if (fixed[i] === undefined) missing++;
    }
    return `${iterations} ${sum} ${missing}`;
}
function trainAndRun(resizeAt, elements) {
    warm(() => assertSame(run(-1, 0), "1000 1000 0", "training"), run, 100);
    return run(resizeAt, elements);
}
assertSame(trainAndRun(500, 700), "700 700 200", "shrunk ahead of the index");
assertSame(trainAndRun(500, 100), "501 500 1", "shrunk behind the index");
assertSame(trainAndRun(500, 1500), "1500 1000 500", "grown with zeros");
