// flags: --memoryLimit=4
// Each node leads to all later ones, so one dead value would keep over twice the limit alive.
const COUNT = 300000;

function makeQueue() {
    let head = { next: null }, tail = head;
    for (let i = 0; i < 100; i++)
        tail = tail.next = { value: i, next: null };
    return value => {
        tail = tail.next = { value, next: null };
        head = head.next;
        return head.value;
    };
}

function drive(step, count) {
    let last;
    for (let i = 0; i < count; i++)
        last = step(i);
    return last;
}
assertSame(drive(makeQueue(), COUNT), COUNT - 101, "a loop");

function extend(start, printsFirst) {
    const first = start;
    let tail = first;
    if (!printsFirst) {
        for (let i = 0; i < COUNT; i++)
            tail = tail.next = { value: i, next: null };
    } else {
        print(first);
    }
    return tail.value;
}
assertSame(extend({ next: null }, false), COUNT - 1, "a dead parameter and a dead variable");

function* produce() {
    const step = makeQueue();
    for (let i = 0; i < COUNT; i++)
        yield step(i);
}
let produced = 0;
for (const value of produce())
    produced = value;
assertSame(produced, COUNT - 101, "a generator");

function behindGenerator() {
    let tail = { next: null };
    const suspended = (function* () { yield tail; })();
    suspended.next();
    for (let i = 0; i < COUNT; i++)
        tail = tail.next = { value: i, next: null };
    return suspended.next().done;
}
assert(behindGenerator(), "a value that a suspended generator has yielded");

async function inOneJob() {
    let tail = await { next: null };
    for (let i = 0; i < COUNT; i++)
        tail = tail.next = { value: i, next: null };
    return tail.value;
}

async function inManyJobs() {
    const step = makeQueue();
    for (let round = 0; round < 100; round++)
        await drive(step, COUNT / 100);
    return step(0);
}

function inTimers() {
    const step = makeQueue();
    let rounds = 0;
    return new Promise(function next(resolve) {
        const last = drive(step, COUNT / 10);
        setTimeout(++rounds < 10 ? () => next(resolve) : () => resolve(last));
    });
}

asyncTest(async () => {
    assertSame(await inOneJob(), COUNT - 1, "an awaited value");
    assertSame(await inManyJobs(), COUNT / 100 - 100, "an async loop");
    assertSame(await inTimers(), COUNT / 10 - 101, "timers");
});
