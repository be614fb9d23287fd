// Runs the loaded Octane program: as Octane scores it, or just long enough to check itself.
(function (print) {
    if (benchmarkSettings.isCheck) {
        BenchmarkSuite.ResetRNG();
        for (const benchmark of BenchmarkSuite.suites[0].benchmarks) {
            benchmark.Setup();
            for (let round = 0; round < benchmarkSettings.rounds; round++)
                benchmark.run();
            benchmark.TearDown();
        }
    } else {
        BenchmarkSuite.RunSuites({
            NotifyResult(name, score) { print(`figure ${name} ${score}`); },
            NotifyError(name, error) { throw error; },
        });
    }
    print("finished");
})(print); // The zlib program replaces the global.
