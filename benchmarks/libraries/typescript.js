// Type-checks Babel's code generator through an in-memory host, and emits JavaScript.
const files = new Map();

function addStandardLibrary(name) {
    const path = `/lib/lib.${name}.d.ts`;
    if (files.has(path))
        return;
    files.set(path, read(`typescript${path}`));
    for (const [, other] of files.get(path).matchAll(/<reference lib="(.*?)"/g))
        addStandardLibrary(other);
}
addStandardLibrary("es2022");

// The source map holds the original TypeScript. Imports from other packages become diagnostics.
const { sources, sourcesContent } = JSON.parse(read("babel/babel.js.map"));
sources.forEach((path, index) => {
    if (path.startsWith("../babel-generator/src/"))
        files.set(path.replace("../babel-generator", ""), sourcesContent[index]);
});
const roots = [...files.keys()].filter(path => path.startsWith("/src/"));

function workload() {
    const output = [];
    const host = {
        fileExists: path => files.has(path),
        readFile: path => files.get(path),
        writeFile: (path, text) => output.push(path, text),
        getSourceFile: (path, options) => ts.createSourceFile(path, files.get(path), options),
        getDefaultLibFileName: () => "/lib/lib.es2022.d.ts",
        getCurrentDirectory: () => "/",
        getCanonicalFileName: path => path,
        useCaseSensitiveFileNames: () => true,
        getNewLine: () => "\n",
    };
    const program = ts.createProgram(roots, {
        target: ts.ScriptTarget.ES2022,
        moduleResolution: ts.ModuleResolutionKind.Bundler,
        strict: true,
    }, host);
    output.push(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host));
    program.emit();
    return output.join("\n");
}
