// A specifier is a URL: it may have escapes, a query and a fragment.
import * as plain from "./fixtures/two words.js";
import * as escaped from "./fixtures/two%20words.js";
import * as versioned from "./fixtures/two%20words.js?v=1/2#top";
import data from "./fixtures/data.json" with { type: "json" };
import freshData from "./fixtures/%64ata.json?fresh" with { type: "json" };

assertSame(escaped, plain);
assert(plain.url.startsWith("file:///") && plain.url.endsWith("/fixtures/two%20words.js"));

// Each query or fragment makes another instance, whose own imports are shared.
assert(versioned !== plain);
assertSame(versioned.url, `${plain.url}?v=1/2#top`);
assertSame(versioned.filename, plain.filename);
assertSame(versioned.other, plain.other);
assert(freshData !== data);
assertDeepEqual(freshData, data);

const path = plain.url.slice("file://".length);
for (const same of [plain.url, `${plain.url}?#`, path, `FILE:${path}`, `file://localhost${path}`])
    assertSame(await import(same), plain, same);
assertSame(await import(versioned.url), versioned);
assert(await import(`${plain.url}?v=1/2`) !== versioned);
assertSame((await import("./fixtures/two words.js?é #?")).url, `${plain.url}?%C3%A9%20#?`);

for (const [specifier, message] of [
    ["./fixtures%2Fother.js", "escaped slash"],
    ["./fixtures/other.js%00", "null character"],
    [`file://elsewhere${path}`, "another host"],
    ["./fixtures/absent.js?v=1", "absent.js: "],
    ["?v=1", "does not start with"],
]) {
    const error = await import(specifier).then(() => null, error => error);
    assert(error?.message.includes(message), specifier);
}
