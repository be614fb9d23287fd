// Gives node the shell's ways: print, read, and files that run in order in one global scope.
const { readFileSync } = require("fs");
const { runInThisContext } = require("vm");

const files = process.argv.slice(2);
const { stdout } = process;
globalThis.print = text => stdout.write(`${text}\n`);
globalThis.read = path => readFileSync(path, "utf8");

// With these, programs would hand work to node that they do themselves on other engines.
for (const name of ["process", "Buffer", "TextEncoder", "TextDecoder"])
    delete globalThis[name];

for (const filename of files)
    runInThisContext(read(filename), { filename });
