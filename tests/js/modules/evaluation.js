// Modules run once and in order, through cycles, top-level await and failures.
var log = [];

asyncTest(async () => {
    const path = "./fixtures/cycle-root.js";
    const [first, second] = await Promise.all([import(path), import(path)]);
    assertSame(first, second);
    assertDeepEqual(log.splice(0), ["before await", "hoisted", "after await", "root"]);

    const error = await import("./fixtures/imports-rejects.js").catch(reason => reason);
    assertSame(error.message, "late failure");
    assertSame(await import("./fixtures/rejects.js").catch(reason => reason), error);
    assertDeepEqual(log, ["rejects"]);
});
