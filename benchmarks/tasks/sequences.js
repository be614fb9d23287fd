"use strict";
sized("generator-pipeline", size => {
    function* naturals() { for (let n = 0; ; n++) yield n; }
    function* map(source, change) { for (const value of source) yield change(value); }
    function* take(source, count) { for (const value of source) { if (count-- <= 0) return; yield value; } }
    return () => { let sum = 0; for (const value of take(map(naturals(), n => n * 3), size)) sum += value; return sum; };
});
sized("spread-generator", size => {
    function* pairs(list) { for (let i = 1; i < list.length; i++) yield [list[i - 1], list[i]]; }
    const values = ints(size, 100);
    return () => [...pairs(values)].filter(([a, b]) => a < b).length;
});
sized("coroutine-steps", size => {
    function* average() { let total = 0, count = 0; for (;;) { total += yield total / (count || 1); count++; } }
    return () => { const running = average(); let { value } = running.next(); for (let i = 0; i < size; i++) ({ value } = running.next(i)); return value; };
});
sized("iterable-list", size => {
    class List {
        head = null;
        add(value) { this.head = { value, next: this.head }; }
        *[Symbol.iterator]() { for (let node = this.head; node; node = node.next) yield node.value; }
    }
    return () => { const list = new List(); for (let i = 0; i < size; i++) list.add(i); const [first, second] = list; return first + second + Array.from(list).length; };
});
sized("lazy-search", size => {
    const byId = new Map(users(size).map(person => [person.id, person]));
    return () => byId.values().filter(person => person.active).flatMap(person => person.tags).map(tag => tag.length).toArray().length;
});
sized("await-in-sequence", size => {
    const load = async id => ({ id, owner: await Promise.resolve(id & 7) });
    return async () => { let sum = 0; for (let id = 0; id < size; id++) sum += (await load(id)).owner; return sum; };
});
sized("all-settled", size => {
    const check = async id => { await null; if (id % 10 === 0) throw id; return id; };
    return async () => (await Promise.allSettled(times(size, check))).filter(({ status }) => status === "fulfilled").length;
});
sized("worker-pool", size => async () => {
    const jobs = times(size, id => () => new Promise(resolve => resolve(id)));
    let sum = 0;
    await Promise.all(times(4, async () => { while (jobs.length) { const result = await jobs.pop()(); sum += result; } }));
    return sum;
});
sized("catch-and-finally", size => () => {
    let open = 0;
    const attempt = id => { open++; return (id % 4 ? Promise.resolve(id) : Promise.reject(id)).catch(() => 0).finally(() => { open--; }); };
    return Promise.all(times(size, attempt)).then(results => results.length + open);
});
sized("paged-stream", size => {
    async function* pages() { for (let start = 0; start < size; start += 5) yield await Promise.resolve(times(5, i => start + i)); }
    async function* items() { for await (const page of pages()) yield* page; }
    return async () => { let sum = 0; for await (const item of items()) sum += item; return sum; };
});
