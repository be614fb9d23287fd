// Compiles marked's modern module build down to ES5, with a source map.
const source = read("marked/lib/marked.esm.js");

function workload() {
    const { code, map } = Babel.transform(source, { presets: ["env"], sourceMaps: true });
    return `${code}\n${map.mappings}`;
}
