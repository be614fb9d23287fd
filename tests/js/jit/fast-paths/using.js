// Hot code finds a resource's method afresh whenever that may have changed.
load("../fixtures/warm.js");

let latest;
class Resource { [Symbol.dispose]() { latest = "first"; } }
function useNew() { using resource = new Resource; }
function use(value) { using resource = value; }
warm(useNew);
warm(() => use(new Resource), use);

Resource.prototype[Symbol.dispose] = () => { latest = "second"; };
for (const run of [useNew, () => use(new Resource)]) {
    latest = undefined;
    run();
    assertSame(latest, "second");
}
use({ get [Symbol.dispose]() { return () => { latest = "getter"; }; } });
assertSame(latest, "getter");
for (const value of [1, "text", {}, { [Symbol.dispose]: {} }])
    assertThrows(TypeError, () => use(value));
Resource.prototype[Symbol.dispose] = 1;
assertThrows(TypeError, useNew);
