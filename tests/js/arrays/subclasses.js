// Instances of subclasses take the short cuts too, until a prototype has an element.
class Queue extends Array {}

const queue = new Queue();
for (let item = 0; item < 50000; item++)
    queue.push(item);
while (queue.length > 3)
    queue.shift();
assert(queue.slice(1) instanceof Queue);
assertDeepEqual([...queue.concat(queue)], [49997, 49998, 49999, 49997, 49998, 49999]);

const stored = [];
Object.defineProperty(Queue.prototype, 1, { get: () => "inherited", set: value => stored.push(value) });
const short = new Queue();
short.push("own", "intercepted");
assertDeepEqual(stored, ["intercepted"]);
assertSame(short.indexOf("inherited"), 1);
assertSame(short.pop(), "inherited");

const lengthened = [1, 2, 3];
lengthened.length = 20;
assertSame(lengthened.shift(), 1);
assertSame(lengthened.length, 19);
assertDeepEqual(Object.entries(lengthened), [["0", 2], ["1", 3]]);
