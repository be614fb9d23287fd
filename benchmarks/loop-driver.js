// Times each of the loaded loops, and prints a digest of what it computes.
for (const [name, prepare] of Object.entries(LOOPS)) {
    const { run, outputs } = prepare(Number(benchmarkSettings.name));
    print(`figure ${name} ${nanosecondsPerCall(run)}`);
    print(`${name}: ${digest(`${run()} ${outputs}`)}`);
}
print("finished");
