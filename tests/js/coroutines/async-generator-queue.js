// Requests made while an async generator is busy are answered in order.
asyncTest(async () => {
    async function* echo() {
        try {
            yield await (yield "first");
        } finally {
            yield "cleanup";
        }
    }
    const generator = echo();
    const answers = await Promise.allSettled([
        generator.next(),
        generator.next("second"),
        generator.return(Promise.resolve("returned")),
        generator.next(),
        generator.throw("thrown"),
        generator.return(Promise.reject("refused")),
        generator.next(),
    ]);
    assertDeepEqual(answers.map(({ value, reason }) => reason ?? [value.value, value.done]), [
        ["first", false], ["second", false], ["cleanup", false], ["returned", true],
        "thrown", "refused", [undefined, true],
    ]);

    const counter = (async function* () { for (let index = 0; ; index++) yield index; })();
    const results = await Promise.all(Array.from({ length: 10000 }, () => counter.next()));
    assertSame(results[9999].value, 9999);

    let isClosed = false;
    function* rejects() {
        try {
            yield Promise.reject("bad item");
        } finally {
            isClosed = true;
        }
    }
    const reason = await (async () => { for await (const item of rejects()); })().catch(error => error);
    assertSame(reason, "bad item");
    assert(isClosed, "the synchronous iterator is closed");
});
