// Maps, sets, arrays and sorting: a search index, a cache, and shortest paths.
"use strict";

class RecentCache {
    #entries = new Map();
    hits = 0;

    constructor(capacity) { this.capacity = capacity; }

    fetch(key, compute) {
        const value = this.#entries.get(key) ?? compute(key);
        if (this.#entries.delete(key))
            this.hits++;
        this.#entries.set(key, value);
        if (this.#entries.size > this.capacity)
            this.#entries.delete(this.#entries.keys().next().value);
        return value;
    }
}

class PriorityQueue {
    items = [];

    constructor(compare) { this.compare = compare; }

    push(item) {
        const { items, compare } = this;
        let child = items.push(item) - 1;
        for (let parent; child && compare(item, items[parent = (child - 1) >> 1]) < 0; child = parent)
            [items[child], items[parent]] = [items[parent], item];
    }
    pop() {
        const { items, compare } = this, [first] = items, last = items.pop();
        let parent = 0;
        for (let child = 1; child < items.length; parent = child, child = 2 * child + 1) {
            if (child + 1 < items.length && compare(items[child + 1], items[child]) < 0)
                child++;
            if (compare(last, items[child]) <= 0)
                break;
            items[parent] = items[child];
        }
        if (items.length)
            items[parent] = last;
        return first;
    }
}

function search(random) {
    const term = () => random.pick(WORDS) + random.below(1 + random.below(12));
    const documents = Array.from({ length: 3000 }, (_, id) => ({ id, terms: Array.from({ length: 20 }, term) }));
    const index = new Map();
    for (const document of documents) {
        for (const word of document.terms) {
            if (!index.has(word))
                index.set(word, new Set());
            index.get(word).add(document);
        }
    }
    const find = query => {
        const [first, ...others] = query.split(" ").map(word => index.get(word) ?? new Set());
        return [...first].filter(document => others.every(set => set.has(document)))
            .sort((left, right) => left.terms[0] < right.terms[0] ? -1 : left.terms[0] > right.terms[0] ? 1 : right.id - left.id);
    };
    const cache = new RecentCache(500);
    let found = 0;
    for (let count = 0; count < 2500; count++) {
        const words = [term(), term()], matches = cache.fetch(words.join(" "), find);
        check(matches.every(({ terms }) => words.every(word => terms.includes(word))), "a match");
        found += matches.length + (matches[0]?.id ?? 0);
    }
    return [found, cache.hits];
}

function route(random) {
    const towns = Array.from({ length: 15000 }, () => ({ roads: new Map() }));
    towns.forEach((town, index) => {
        for (const other of [towns[(index + 1) % towns.length], random.pick(towns), random.pick(towns)])
            town.roads.set(other, 1 + random.below(100));
    });
    const distances = new WeakMap(), queue = new PriorityQueue(([left], [right]) => left - right);
    for (queue.push([0, towns[0]]); queue.items.length;) {
        const [distance, town] = queue.pop();
        if (distances.has(town))
            continue;
        distances.set(town, distance);
        for (const [other, length] of town.roads)
            queue.push([distance + length, other]);
    }
    for (const town of towns)
        town.roads.forEach((length, other) => check(distances.get(other) <= distances.get(town) + length, "a route"));
    return towns.map(town => distances.get(town)).sort((left, right) => left - right);
}

function workload() {
    const random = randomSource(17);
    return `${search(random).join(" ")} ${digest(route(random).join())}`;
}
