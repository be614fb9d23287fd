"use strict";
sized("merge-defaults", size => {
    const defaults = { retries: 3, timeout: 100, verbose: false, name: "job" };
    const given = times(size, i => i % 3 ? { timeout: i } : { verbose: true, retries: i & 7 });
    return () => given.reduce((sum, options) => { const all = { ...defaults, ...options }; return sum + all.retries + all.timeout; }, 0);
});
sized("map-values", size => {
    const rows = times(size, i => ({ red: i & 255, green: i * 3 & 255, blue: 7 }));
    const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
    return () => rows.reduce((sum, row) => sum + mapValues(row, value => value >> 1).green, 0);
});
sized("pick-keys", size => {
    const people = users(size), wanted = ["id", "name", "age"];
    const pick = (object, keys) => keys.reduce((picked, key) => { if (key in object) picked[key] = object[key]; return picked; }, {});
    return () => people.map(person => pick(person, wanted)).reduce((sum, person) => sum + person.age, 0);
});
sized("group-by-role", size => {
    const people = users(size);
    return () => Object.values(Object.groupBy(people, person => person.role)).reduce((most, group) => Math.max(most, group.length), 0);
});
sized("get-path", size => {
    const people = users(size), paths = ["address.city", "tags.length", "address.missing.deeper"];
    const get = (object, path) => path.split(".").reduce((value, key) => value?.[key], object);
    return () => people.filter((person, i) => get(person, paths[i % 3]) !== undefined).length;
});
sized("deep-equal", size => {
    const left = users(size), right = users(size);
    function equal(a, b) {
        if (Object.is(a, b))
            return true;
        if (typeof a !== "object" || typeof b !== "object" || !a || !b)
            return false;
        const keys = Object.keys(a);
        return keys.length === Object.keys(b).length && keys.every(key => equal(a[key], b[key]));
    }
    return () => left.filter((person, i) => equal(person, right[i])).length;
});
sized("define-accessors", size => () => {
    let sum = 0;
    for (let i = 0; i < size; i++) {
        const box = {};
        Object.defineProperty(box, "id", { value: i, enumerable: true });
        Object.defineProperty(box, "twice", { get() { return this.id * 2; } });
        sum += box.twice;
    }
    return sum;
});
sized("reducer", size => {
    const actions = times(size, i => ({ type: ["add", "rename", "reset"][i % 7 % 3], amount: i & 15 }));
    function reduce(state, { type, ...payload }) {
        switch (type) {
        case "add": return { ...state, count: state.count + payload.amount };
        case "rename": return { ...state, user: { ...state.user, name: type } };
        default: return state;
        }
    }
    return () => actions.reduce(reduce, { count: 0, user: { id: 1, name: "" } }).count;
});
sized("observable-proxy", size => {
    const changed = new Set();
    const store = new Proxy({ x: 0, y: 0 }, {
        get: (target, key) => target[key],
        set(target, key, value) { target[key] = value; changed.add(key); return true; },
        has: (target, key) => key in target,
    });
    return () => { for (let i = 0; i < size; i++) if ("x" in store) store.y = store.x + i; return store.y + changed.size; };
});
sized("type-names", size => {
    const values = times(size, i => [[i], { i }, new Date(0), /x/, "text", i, null][i % 7]);
    return () => values.reduce((sum, value) => sum + Object.prototype.toString.call(value).slice(8, -1).length, 0);
});
