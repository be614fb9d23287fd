// An await that need not suspend still lets other jobs run first, and heeds changes to promises.
asyncTest(async () => {
    const identity = async value => value;
    async function sum(count, make, log) {
        let total = 0;
        for (let index = 0; index < count; index++) {
            total += await make(index);
            log?.push(index);
        }
        return total;
    }
    const warmUp = async () => assertSame(await sum(40000, identity), 799980000);
    await warmUp();

    let log = [];
    const first = sum(2, identity, log);
    log.push("caller");
    await first;
    assertDeepEqual(log, ["caller", 0, 1], "the first await returns to the caller");

    log = [];
    await sum(3, index => (index === 1 && identity().then(() => log.push("job")), index), log);
    assertDeepEqual(log, [0, "job", 1, 2], "a queued job goes first");

    log = [];
    await Promise.all([sum(3, identity, log), sum(3, identity, log)]);
    assertDeepEqual(log, [0, 0, 1, 1, 2, 2], "two loops take turns");

    await warmUp();
    const third = make => sum(3, index => index < 2 ? identity(1) : make());
    assertSame(await third(() => Promise.reject(7)).catch(reason => -reason), -7, "rejected");
    assertSame(await third(() => new Promise(resolve => setTimeout(resolve, 0, 5))), 7, "pending");
    assertSame(await third(() => ({ then(resolve) { resolve(6); } })), 8, "a thenable");
    assertSame(await third(() => identity({ then(resolve) { resolve(7); } })), 9, "a returned thenable");

    async function* numbers(count, make) {
        for (let index = 0; index < count; index++) {
            try {
                yield make(await index);
            } catch (reason) {
                yield -reason;
            }
        }
    }
    assertSame((await Array.fromAsync(numbers(20000, identity))).length, 20000);
    assertDeepEqual(await Array.fromAsync(numbers(3, index => index === 1 ? Promise.reject(9) : index)),
        [0, -9, 2], "a yielded rejection is thrown at the yield");
    const generator = numbers(9, identity), requests = [generator.next(), generator.next(), generator.return(4)];
    assertDeepEqual((await Promise.all(requests)).map(result => result.value), [0, 1, 4], "queued requests");

    async function drain(generator, log) {
        for await (const value of generator)
            log?.push(value);
    }
    await drain(numbers(40000, index => index));
    log = [];
    await drain(numbers(3, index => (identity().then(() => log.push("job")), index)), log);
    assertDeepEqual(log, ["job", 0, "job", 1, "job", 2], "a job that the generator queues goes first");
    log = [];
    const watched = numbers(2, index => index), { next } = watched;
    watched.next = () => {
        const request = next.call(watched);
        request.then(() => log.push("reaction"));
        return request;
    };
    await drain(watched, log);
    assertDeepEqual(log, ["reaction", 0, "reaction", 1, "reaction"], "as does an earlier reaction");
    async function* counted(count) { while (count--) yield count; }
    await drain(counted(40000));
    let thens = 0;
    Object.defineProperty(Object.prototype, "then", { get() { thens++; }, configurable: true });
    await drain(counted(3));
    delete Object.prototype.then;
    assertSame(thens, 4, "each result is asked for its then");

    await warmUp();
    let reads = 0;
    await sum(4, index => {
        if (index === 2)
            Object.defineProperty(Promise.prototype, "constructor", { get: () => (reads++, Promise) });
        return identity(index);
    });
    assertSame(reads, 2, "each later await reads the constructor");

    Object.defineProperty(Promise.prototype, "constructor", { value: Promise });
    assertSame(identity().then().constructor, Promise);
    class Derived extends Promise {}
    Object.defineProperty(Promise, Symbol.species, { value: Derived });
    assert(identity().then() instanceof Derived, "then heeds a new species");
});

// A combinator makes its resolving functions only once a script is to see them.
asyncTest(async () => {
    let late;
    const foreign = Object.assign(Promise.resolve(), { then(resolve) { late = resolve; } });
    const race = Promise.race([Promise.resolve("first"), foreign]);
    assertSame(await race, "first");
    late("second");
    assertSame(await race, "first");
});
