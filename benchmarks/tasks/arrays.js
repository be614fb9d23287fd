"use strict";
sized("chunk-and-zip", size => {
    const values = ints(size, 1000);
    const chunk = (list, width) => Array.from({ length: Math.ceil(list.length / width) }, (_, i) => list.slice(i * width, (i + 1) * width));
    return () => chunk(values, 4).map((row, i) => row.map((value, j) => [value, i + j])).reduce((sum, row) => sum + row[0][0] + row.at(-1)[1], 0);
});
sized("unique-by-index", size => {
    const values = ints(size, 40);
    return () => values.filter((value, i, all) => all.indexOf(value) === i).length;
});
sized("splice-edits", size => () => {
    const list = times(Math.min(size, 200), i => i);
    for (let i = 0; i < size; i++) {
        const [moved] = list.splice(i * 7 % list.length, 1);
        list.splice(i * 3 % list.length, 0, moved);
    }
    return list[0] + list[1];
});
sized("immutable-updates", size => {
    const start = times(12, id => ({ id, done: false }));
    return () => {
        let todos = start;
        for (let i = 0; i < size; i++)
            todos = i % 3 ? todos.with(i % 12, { id: i, done: true }) : [...todos.slice(1), todos[0]];
        return todos.findLastIndex(todo => todo.done);
    };
});
sized("min-max-spread", size => {
    const rows = times(size, i => ints(6, 1000, i + 1));
    return () => rows.reduce((sum, row) => sum + Math.max(...row) - Math.min(...row), 0);
});
sized("transpose", size => {
    const matrix = times(size, i => ints(4, 100, i + 1));
    return () => matrix[0].map((_, column) => matrix.map(row => row[column])).reverse()[0].reduceRight((a, b) => a + b);
});
sized("unshift-history", size => () => {
    const recent = [];
    for (let i = 0; i < size; i++) {
        if (!recent.includes(i % 23))
            recent.unshift(i % 23);
        if (recent.length > 10)
            recent.length = 10;
    }
    return recent[0];
});
sized("sort-by-name", size => {
    const people = users(size);
    return () => people.toSorted((a, b) => a.name < b.name ? -1 : a.name > b.name ? 1 : 0)[0].id;
});
sized("binary-heap", size => {
    const values = ints(size, 1e6);
    return () => {
        const heap = [];
        for (const value of values) {
            let i = heap.push(value) - 1;
            for (let parent; i && heap[parent = i - 1 >> 1] > heap[i]; i = parent)
                [heap[parent], heap[i]] = [heap[i], heap[parent]];
        }
        return heap[0];
    };
});
sized("typed-statistics", size => {
    const values = ints(size, 1000);
    return () => {
        const samples = Float64Array.from(values, value => value / 8);
        const mean = samples.reduce((a, b) => a + b) / samples.length;
        return Math.round(samples.map(x => (x - mean) ** 2).slice(1).reduce((a, b) => a + b));
    };
});
