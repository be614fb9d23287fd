// Parses a large script and a modern module, and writes out their syntax trees.
const sources = {
    script: read("lodash/lodash.js"),
    module: read("marked/lib/marked.esm.js"),
};

function workload() {
    return Object.entries(sources).map(([sourceType, text]) =>
        JSON.stringify(acorn.parse(text, { ecmaVersion: 2024, sourceType }))).join("\n");
}
