// Gives `qjs --std` the shell's ways: read, and files that run in order in one global scope.
globalThis.read = std.loadFile;
scriptArgs.slice(1).forEach(file => std.loadScript(file));
