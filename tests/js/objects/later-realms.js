// Later realms copy the layout of their built-ins. They get all of it, and none of another's changes.
function describeBuiltins() {
    const lines = [], seen = new Set();
    const visit = (object, path) => {
        if (Object(object) !== object || seen.has(object))
            return;
        seen.add(object);
        for (const key of Reflect.ownKeys(object)) {
            const { value, get, writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(object, key);
            lines.push([path, String(key), typeof value, typeof get, writable, enumerable, configurable].join());
            if (typeof value === "function" && !(value instanceof Object))
                lines.push(`${path}.${String(key)} is foreign`);
            if (key !== "$262")
                visit(value, `${path}.${String(key)}`);
        }
    };
    visit(globalThis, "globalThis");
    delete Math.abs;
    Object.freeze(Array.prototype);
    Object.prototype.toString = null;
    for (let index = 0; index < 20; index++)
        globalThis[`added${index}`] = index;
    return lines.join("\n");
}

const descriptions = [];
for (let count = 0; count < 5; count++) {
    descriptions.push($262.createRealm().evalScript(`(${describeBuiltins})()`));
    $262.gc();
}
assert(descriptions[0].includes("globalThis.Math,abs,function,undefined,true,false,true"));
assert(!descriptions[0].includes("is foreign"));
for (const description of descriptions)
    assertSame(description, descriptions[0]);
