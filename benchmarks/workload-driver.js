// Repeats the loaded workload, which checks itself and may be asynchronous, and prints its result.
(async function () {
    const output = await workload();
    for (let round = 2; round <= benchmarkSettings.rounds; round++) {
        if (await workload() !== output)
            throw new Error(`round ${round} gave other output than the first`);
    }
    print(output);
    print("finished");
})().catch(error => print(`${error}\n${error.stack}`));
