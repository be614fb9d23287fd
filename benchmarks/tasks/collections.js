"use strict";
sized("recent-cache", size => {
    const keys = ints(size, 96);
    return () => {
        const cache = new Map();
        let hits = 0;
        for (const key of keys) {
            hits += cache.delete(key);
            cache.set(key, true);
            if (cache.size > 48)
                cache.delete(cache.keys().next().value);
        }
        return hits;
    };
});
sized("set-algebra", size => {
    const left = new Set(ints(size, size * 2)), right = new Set(ints(size, size * 2, 2));
    return () => left.union(right).size + left.intersection(right).size + new Set([...left].filter(value => !right.has(value))).size;
});
sized("index-by-id", size => {
    const people = users(size);
    return () => { const byId = new Map(people.map(person => [person.id, person])); let sum = 0; byId.forEach((person, id) => { sum += person.age + id; }); return sum; };
});
sized("grid-keys", size => () => {
    const seen = new Set();
    for (let i = 0, x = 0, y = 0; i < size; i++, x += i % 3 - 1, y += i % 5 & 1)
        seen.add(`${x},${y}`);
    return seen.size;
});
sized("top-words", size => {
    const list = prose(size).split(" ");
    return () => {
        const counts = list.reduce((map, word) => map.set(word, (map.get(word) ?? 0) + 1), new Map());
        return [...counts].sort(([, a], [, b]) => b - a).slice(0, 3).reduce((sum, [word, count]) => sum + word.length * count, 0);
    };
});
sized("trie", size => {
    const list = words(size);
    return () => {
        const root = {};
        let made = 0;
        for (const word of list) {
            let node = root;
            for (const letter of word)
                node = node[letter] ??= (made++, {});
        }
        return made;
    };
});
sized("visited-objects", size => () => {
    const nodes = times(size, id => ({ id, next: null })), visited = new WeakSet();
    nodes.forEach((node, i) => { node.next = nodes[(i + 7) % size]; });
    let sum = 0;
    for (let node = nodes[0]; !visited.has(node); node = node.next) { visited.add(node); sum += node.id; }
    return sum;
});
sized("calendar-days", size => () => {
    const day = new Date(Date.UTC(2024, 0, 1));
    let sum = 0;
    for (let i = 0; i < size; i++) {
        day.setUTCDate(day.getUTCDate() + 1);
        sum += day.getUTCDay() % 6 ? Date.parse(day.toISOString().slice(0, 10)) % 7 : 0;
    }
    return sum;
});
sized("modular-powers", size => () => {
    let result = 1n;
    for (let i = 1; i <= size; i++)
        result = (result * result + BigInt(i)) % 1000000007n;
    return Number(result);
});
sized("pack-varints", size => {
    const values = ints(size, 1 << 22);
    return () => {
        const bytes = [];
        for (let value of values) {
            for (; value > 127; value >>>= 7)
                bytes.push(value & 127 | 128);
            bytes.push(value);
        }
        return digest(String.fromCharCode(...new Uint8Array(bytes).subarray(0, 4096)));
    };
});
