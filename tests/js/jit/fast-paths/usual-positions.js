// Megamorphic sites whose objects have had the key in the same position.
load("../fixtures/warm.js");

for (const leading of [0, 9]) {
    const read = freshFunction("node", "return node.type");
    const write = freshFunction("node, type", "node.type = type");
    function make(extra, type = extra) {
        const node = {};
        for (let index = 0; index < leading; index++)
            node[`first${index}`] = index;
        return Object.assign(node, { type, [extra]: 1 });
    }
    const nodes = [..."abcdefghij"].map(name => make(name));
    warm(iteration => write(nodes[iteration % 10], iteration), write);
    warm(iteration => assertSame(read(nodes[iteration % 10]), nodes[iteration % 10].type), read);

    const frozen = Object.freeze(make("a"));
    write(frozen, "new");
    assertSame(read(frozen), "a");

    let written;
    const accessor = Object.defineProperty(make("a"), "type", { get: () => "got", set: value => written = value });
    write(accessor, "set");
    assertDeepEqual([read(accessor), written], ["got", "set"]);

    const deleted = make("k");
    delete deleted.type;
    assertSame(read(deleted), undefined);

    // It shares its table with the nodes, but stops short of the key.
    const shorter = {};
    for (let index = 0; index < leading; index++)
        shorter[`first${index}`] = index;
    assertSame(read(shorter), undefined);

    const array = Object.assign([7], make("a"));
    write(array, "array");
    assertDeepEqual([read(array), array[0], array.length], ["array", 7, 1]);

    const parent = make("a", () => 1), child = Object.create(parent), call = freshFunction("child", "return child.type()");
    warm(() => assertSame(call(child), 1), call);
    write(parent, () => 2);
    assertSame(call(child), 2);

    warm(iteration => assertSame(read("text"), undefined), read);
    String.prototype.type = "string";
    assertDeepEqual([read("text"), read(1)], ["string", undefined]);
    delete String.prototype.type;
}
