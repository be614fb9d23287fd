// Loaded before an area file. Prints "name microseconds checksum" for each benchmark.
// To profile one, first set globalThis.BENCH_ONLY to its name and BENCH_MS to a longer time.
(() => {
    "use strict";
    const PHASE_MS = 60, SAMPLES_PER_PHASE = 8;
    const print = globalThis.print ?? console.log; // A module runs with no host script.
    const wanted = name => (globalThis.BENCH_ONLY ?? name) === name;

    // Times the turns of `while (watch.next(checksum))`: a warm-up, then the best of several samples.
    class Stopwatch {
        #name; #phaseMs; #turns = -1; #samples = 0; #best = Infinity; #warm = false;
        #phaseStart = 0; #sampleStart = 0; #checksum; #stable = true;

        constructor(name, phaseMs = PHASE_MS) {
            this.#name = name;
            this.#phaseMs = globalThis.BENCH_MS ?? phaseMs;
        }

        next(checksum) {
            const now = performance.now();
            if (++this.#turns === 0) {
                this.#phaseStart = this.#sampleStart = now;
                return wanted(this.#name);
            }
            this.#checksum ??= checksum;
            this.#stable &&= Object.is(checksum, this.#checksum);
            if (now - this.#sampleStart < this.#phaseMs / SAMPLES_PER_PHASE)
                return true;
            if (this.#warm) {
                this.#best = Math.min(this.#best, (now - this.#sampleStart) / this.#turns);
                this.#samples++;
            }
            this.#turns = 0;
            this.#sampleStart = now;
            if (now - this.#phaseStart < this.#phaseMs)
                return true;
            if (!this.#warm) {
                this.#warm = true;
                this.#phaseStart = now;
            }
            if (this.#samples < 3)
                return true;
            print(`${this.#name} ${(this.#best * 1000).toFixed(1)} ${this.#stable ? this.#checksum : "UNSTABLE"}`);
            return false;
        }
    }

    async function run(name, setup, phaseMs) {
        const work = setup();
        const watch = new Stopwatch(name, phaseMs);
        let checksum;
        while (watch.next(checksum)) {
            checksum = work();
            if (checksum instanceof Promise)
                checksum = await checksum;
        }
    }

    let queue = Promise.resolve();
    // A large live heap needs a longer phase, or the best sample would be one without a collection.
    function bench(name, setup, phaseMs) {
        if (wanted(name))
            queue = queue.then(() => run(name, setup, phaseMs)).catch(error => print(`${name} NaN THREW ${error}`));
    }

    // Times a program on a small and a large input. Small runs are repeated, to outweigh the clock.
    function sized(name, setup) {
        const SMALL = 20, LARGE = 20000, SMALL_REPEATS = 50;
        bench(`${name}-large`, () => setup(LARGE));
        bench(`${name}-small`, () => {
            const work = setup(SMALL);
            async function finish(pending, done) {
                for (await pending; ++done < SMALL_REPEATS;)
                    await work();
                return work();
            }
            return () => {
                for (let done = 0; done < SMALL_REPEATS; done++) {
                    const result = work();
                    if (result instanceof Promise)
                        return finish(result, done);
                }
                return work();
            };
        });
    }

    // Test data. random(seed) gives a function from n to an integer below n.
    function random(seed) {
        return n => {
            seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
            return (seed >>> 8) % n;
        };
    }

    function times(count, make) {
        const result = [];
        for (let i = 0; i < count; i++)
            result.push(make(i));
        return result;
    }

    function ints(count, below, seed = 1) {
        const next = random(seed);
        return times(count, () => next(below));
    }

    function words(count, seed = 1, alphabet = "etaoinshrdlucmfwypvbgk") {
        const next = random(seed);
        return times(count, () => times(3 + next(7), () => alphabet[next(alphabet.length)]).join(""));
    }

    const wideWords = (count, seed = 1) => words(count, seed, "оеаинтсрвлкмдпуяыгзб");

    function prose(count, seed = 1, makeWords = words) {
        const vocabulary = makeWords(400, seed), next = random(seed);
        return times(count, i => vocabulary[next(400)] + (i % 60 === 59 ? ".\n" : i % 11 === 10 ? ", " : " ")).join("");
    }

    function users(count, seed = 1) {
        const next = random(seed), roles = ["admin", "editor", "viewer", "guest"];
        return words(count, seed).map((name, id) => ({
            id, name, email: `${name}${id}@example.com`, age: 18 + next(60), score: next(10000) / 100,
            active: next(3) > 0, role: roles[next(4)], tags: times(next(4), () => `tag${next(20)}`),
            address: { city: `City${next(30)}`, zip: String(10000 + next(80000)) },
        }));
    }

    // Reads a few characters, so that a lazily joined string has to be made.
    function digest(text) {
        const length = text.length;
        return length && length + text.charCodeAt(0) + text.charCodeAt(length >> 1) * 3 + text.charCodeAt(length - 1) * 7;
    }

    Object.assign(globalThis, { bench, sized, Stopwatch, random, times, ints, words, wideWords, prose, users, digest });
})();
