// Runs the loaded workload, then prints its output and the time since before the library loaded.
(function () {
    const output = workload();
    for (let round = 2; round <= benchmarkSettings.rounds; round++) {
        if (workload() !== output)
            throw new Error(`round ${round} gave other output than the first`);
    }
    const milliseconds = Date.now() - benchmarkStart;
    print(output);
    print(`figure ${benchmarkSettings.name} ${milliseconds}`);
    print("finished");
})();
