// Patterns stay right as they turn hot, change input width, or meet extreme sizes.
// megabytes: 256
const pair = /(\p{L}+)=(\d*)/u;
for (let i = 0; i < 1500; i++) {
    const name = ["key", "ключ", "𝒜b"][i % 3];
    const match = pair.exec(` ${name}=${i};`);
    assert(match[1] === name && match[2] === String(i), name);
}
assertReached("regexp", pair);

for (let i = 0; i < 1000; i++)
    assertSame(`<${i % 400}>`.replace(new RegExp(`<(${i % 400})>`), "$1"), String(i % 400));

const long = "ab".repeat(100000);
assertSame(/^(?:(a)|b|ab)*$/.exec(long)[0].length, long.length);
assertSame(long.search(/\w+@/), -1);
assertThrows(RangeError, () => new RegExp("(".repeat(1000000) + ")".repeat(1000000)));
