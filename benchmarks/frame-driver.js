// Plays a minute of the arena game at 60 frames a second, without waiting between frames, while a
// level of about 20 MB stays alive and is slowly replaced. Prints the longest and the median frame.
(function () {
    const FRAMES = benchmarkSettings.isCheck ? 60 : 3600, CHUNKS = 1000, TILES = 200;
    const random = randomSource(1);
    // About 100 bytes a tile in engines with 8-byte values.
    const createChunk = () => Array.from({ length: TILES }, () => ({
        kind: random.pick(WORDS),
        height: random.below(64),
        light: random.below(16),
        items: [random.below(100), random.below(100)],
    }));
    const level = Array.from({ length: CHUNKS }, createChunk), { step } = createGame(), times = [];
    for (let frame = 0; frame < FRAMES; frame++) {
        const start = performance.now();
        step();
        level[random.below(CHUNKS)] = createChunk();
        times.push(performance.now() - start);
    }
    check(level.every(chunk => chunk.length === TILES), "the level");
    times.sort((left, right) => left - right);
    print(`figure longest ${times.at(-1)}`);
    print(`figure median ${times[FRAMES / 2]}`);
    print("finished");
})();
