// Elements that arrive in any order keep their values as the storage turns sparse and dense again.
const COUNT = 6000;
const ORDERS = [turn => COUNT - 1 - turn, turn => (turn * 2477 + 5000) % COUNT];
const MAKERS = [() => [], () => ({}), () => Object.assign([], { length: COUNT }),
    () => Object.assign([], { name: "kept" }), () => ({ name: "kept" })];

for (const order of ORDERS) {
    for (const make of MAKERS) {
        const target = make(), name = target.name;
        for (let turn = 0; turn < COUNT; turn++)
            target[order(turn)] = { index: order(turn) };
        target.later = 1;
        for (let index = 0; index < COUNT; index++)
            assertSame(target[index].index, index);
        assertDeepEqual(Object.keys(target).slice(COUNT), name ? ["name", "later"] : ["later"]);
        assertDeepEqual([target.name, target.length], [name, Array.isArray(target) ? COUNT : undefined]);
    }
}

const huge = [];
for (let index = 2 ** 32 - 2; index > 2 ** 32 - 300; index--)
    huge[index] = 1;
assertSame(Object.keys(huge).length, 298);
