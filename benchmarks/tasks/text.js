"use strict";
sized("camel-to-kebab", size => {
    const names = words(size).map(word => `${word}Item${word[0].toUpperCase()}x`);
    return () => names.reduce((sum, name) => sum + digest(name.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`)), 0);
});
sized("escape-html", size => {
    const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" }, cells = words(size).map((word, i) => i % 3 ? word : `<b>${word} & "co"</b>`);
    return () => digest(cells.map(cell => `<td>${cell.replace(/[&<>"]/g, character => entities[character])}</td>`).join(""));
});
sized("query-string", size => {
    const query = words(size).map((word, i) => `${word}=${encodeURIComponent(`${i} & more`)}`).join("&");
    return () => query.split("&").map(pair => pair.split("=").map(decodeURIComponent)).reduce((sum, [key, value]) => sum + key.length + value.length, 0);
});
sized("word-wrap", size => {
    const text = prose(size);
    return () => {
        const lines = [""];
        for (const word of text.split(/\s+/)) {
            if (lines[lines.length - 1].length + word.length > 40)
                lines.push(word);
            else
                lines[lines.length - 1] += " " + word;
        }
        return digest(lines.map(line => line.trimStart().padEnd(42, ".")).join("\n"));
    };
});
sized("reverse-words", size => {
    const list = words(size);
    return () => list.filter(word => [...word].reverse().join("") > word).length;
});
sized("slugify", size => {
    const titles = words(size).map(word => ` Café ${word}: Über naïve! `);
    return () => titles.reduce((sum, title) => sum + digest(title.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase().replace(/[^a-z0-9]+/g, "-")), 0);
});
sized("hex-colours", size => {
    const colours = ints(size, 1 << 24);
    return () => colours.map(colour => "#" + colour.toString(16).padStart(6, "0")).reduce((sum, text) => sum + parseInt(text.substring(1, 3), 16), 0);
});
sized("thousands", size => {
    const amounts = ints(size, 1e7).map(cents => cents / 100);
    return () => amounts.reduce((sum, amount) => sum + digest(amount.toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ",")), 0);
});
sized("edit-distance", size => {
    const list = words(size + 1);
    function distance(a, b) {
        let above = Array.from({ length: b.length + 1 }, (_, j) => j);
        for (let i = 0; i < a.length; i++) {
            const row = [i + 1];
            for (let j = 0; j < b.length; j++)
                row.push(Math.min(above[j + 1] + 1, row[j] + 1, above[j] + (a[i] === b[j] ? 0 : 1)));
            above = row;
        }
        return above[b.length];
    }
    return () => list.slice(1).reduce((sum, word, i) => sum + distance(list[i], word), 0);
});
sized("json-lines", size => {
    const people = users(size);
    return () => people.map(person => JSON.stringify(person)).join("\n").split("\n").reduce((sum, line) => sum + JSON.parse(line).age, 0);
});
