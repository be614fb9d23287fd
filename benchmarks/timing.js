// Times work that takes microseconds or less.
"use strict";

function timeBatch(run, calls) {
    const start = performance.now();
    for (let call = 0; call < calls; call++)
        run();
    return performance.now() - start;
}

// The best of many batches, which leaves every tier time to compile. The calls are even in number.
function nanosecondsPerCall(run) {
    const BATCH_MILLISECONDS = 4;
    if (benchmarkSettings.isCheck)
        return timeBatch(run, 2) * 1e6 / 2;
    let calls = 2, best = Infinity;
    for (let batch = 0; batch < benchmarkSettings.rounds;) {
        const milliseconds = timeBatch(run, calls);
        if (milliseconds < BATCH_MILLISECONDS) {
            calls *= 2;
        } else {
            best = Math.min(best, milliseconds / calls);
            batch++;
        }
    }
    return best * 1e6;
}
