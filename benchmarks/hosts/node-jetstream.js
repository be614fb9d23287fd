// Runs JetStream's cli.js under node or bun, with the globals that it expects of a shell.
const { readFileSync } = require("fs");
const vm = require("vm");

function equip(global, evaluate) {
    const read = (path, mode) =>
        mode === "binary" ? new global.Uint8Array(readFileSync(path)) : readFileSync(path, "utf8");
    return Object.assign(global, {
        print: console.log,
        printErr: console.error,
        read,
        readFile: read,
        setTimeout,
        performance,
        loadString: evaluate,
        load: path => evaluate(read(path)),
        runString(source) {
            const fresh = vm.createContext(vm.constants.DONT_CONTEXTIFY);
            equip(fresh, text => vm.runInContext(text, fresh)).loadString(source);
            return fresh;
        },
    });
}

const [driver, ...words] = process.argv.slice(2);
globalThis.arguments = words.filter(word => word !== "--");
equip(globalThis, text => vm.runInThisContext(text)).load(driver);
