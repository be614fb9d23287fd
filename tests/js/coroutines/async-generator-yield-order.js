// An async generator unwraps each yielded promise and interleaves with other jobs at the specified ticks.
const log = [];
async function* letters() { for (const c of "xyz") yield Promise.resolve(c); }
async function consume() { for await (const c of letters()) log.push(c); }
async function tick() { for (let i = 1; i <= 7; i++) { await null; log.push(i); } }
Promise.all([consume(), tick()])
    .then(() => assertSame(log.join(""), "1x23y45z67", "order"))
    .then(() => print("ok"), e => { print(`failed: ${e}`); throw e; });
