// Runs before each program, in every engine.
globalThis.console = {};
for (const name of ["log", "info", "debug", "warn", "error"])
    console[name] = (...values) => print(values.join(" "));
