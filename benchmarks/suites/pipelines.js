// Streams records through async generators, a bounded channel and a pool of workers that retry.
"use strict";

class Channel {
    #items = [];
    #readers = [];
    #writers = [];
    #isClosed = false;

    constructor(capacity) { this.capacity = capacity; }

    async send(item) {
        while (this.#items.length >= this.capacity)
            await new Promise(resolve => this.#writers.push(resolve));
        this.#items.push(item);
        this.#readers.shift()?.();
    }
    close() {
        this.#isClosed = true;
        this.#readers.splice(0).forEach(wake => wake());
    }
    async *[Symbol.asyncIterator]() {
        while (this.#items.length || !this.#isClosed) {
            if (this.#items.length) {
                this.#writers.shift()?.();
                yield this.#items.shift();
            } else {
                await new Promise(resolve => this.#readers.push(resolve));
            }
        }
    }
}

function* readings(count) {
    const random = randomSource(5);
    for (let id = 0; id < count; id++)
        yield { id, sensor: random.pick(WORDS), level: random.below(1000) };
}

async function* keep(source, predicate) {
    for await (const item of source) {
        if (await predicate(item))
            yield item;
    }
}

async function* batches(source, size) {
    let batch = [];
    for await (const item of source) {
        if (batch.push(item) === size) {
            yield batch;
            batch = [];
        }
    }
    if (batch.length)
        yield batch;
}

function calibrate(reading, attempt) {
    return Promise.resolve(reading).then(({ id, level }) => {
        if (id % 50 === 0 && attempt < 2)
            throw new Error(`sensor busy at reading ${id}`);
        return { ...reading, level: level * 2 };
    });
}

async function withRetries(action, statistics) {
    for (let attempt = 0; ; attempt++) {
        try {
            return await action(attempt);
        } catch {
            statistics.retries++;
        }
    }
}

async function workload() {
    const COUNT = 30000, isLoud = ({ level }) => level >= 200;
    const channel = new Channel(4), totals = new Map(), statistics = { retries: 0 };
    const produce = async () => {
        for await (const batch of batches(keep(readings(COUNT), isLoud), 16))
            await channel.send(batch);
    };
    const consume = async () => {
        for await (const batch of channel) {
            const jobs = batch.map(reading => withRetries(attempt => calibrate(reading, attempt), statistics));
            for (const { sensor, level } of await Promise.all(jobs))
                totals.set(sensor, (totals.get(sensor) ?? 0) + level);
        }
    };
    await Promise.all([produce().finally(() => channel.close()), consume(), consume(), consume()]);

    const sum = levels => levels.reduce((total, level) => total + level, 0);
    const direct = sum([...readings(COUNT)].filter(isLoud).map(({ level }) => level * 2));
    check(sum([...totals.values()]) === direct, "the total");
    return `${statistics.retries} ${digest([...totals].sort().join())}`;
}
