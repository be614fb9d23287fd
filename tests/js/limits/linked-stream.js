// flags: --memoryLimit=4
// Each node leads to all later ones. These loops leave parts of the C stack unwritten, so a stale
// pointer there would keep the whole stream alive.
const COUNT = 300000;
const make = value => ({ value, next: null });
const rest = node => node.next ??= make(node.value + 1);

function drop(node, count) {
    for (let i = 0; i < count; i++)
        node = rest(node);
    return node;
}
assertSame(drop(make(0), COUNT).value, COUNT, "a loop");

function dropByTailCalls(node, count) {
    "use strict";
    return count ? dropByTailCalls(rest(node), count - 1) : node;
}
assertSame(dropByTailCalls(make(0), COUNT).value, COUNT, "tail calls");

class Queue {
    constructor() { this.head = this.tail = make(0); }
    push(value) { this.tail = this.tail.next = { value, next: null, pair: [value, value] }; }
    shift() { return (this.head = this.head.next).value; }
}
function pump(queue) {
    let last;
    for (let i = 0; i < COUNT; i++) {
        queue.push(i);
        last = queue.shift();
    }
    return last;
}
assertSame(pump(new Queue), COUNT - 1, "a class");
