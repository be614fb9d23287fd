// Type-checks marked's TypeScript sources through an in-memory host, and emits their declarations.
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

const sourceMap = JSON.parse(read("marked/lib/marked.esm.js.map"));
const roots = sourceMap.sources.map(path => path.replace("..", ""));
roots.forEach((path, index) => files.set(path, sourceMap.sourcesContent[index]));

// The map leaves out the modules that hold only types; the published declarations have those types.
files.set("/src/published.d.ts", read("marked/lib/marked.d.ts"));
for (const name of ["Tokens", "MarkedOptions"])
    files.set(`/src/${name}.ts`, 'export * from "./published";');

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
        declaration: true,
        emitDeclarationOnly: true,
        allowImportingTsExtensions: true,
    }, host);
    output.push(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host));
    program.emit();
    return output.join("\n");
}
