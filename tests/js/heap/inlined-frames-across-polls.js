// A collection at a poll between two calls leaves the inlined frames around them whole.
// flags: --forceCollections=1
// A loop over one element never repeats, so the code runs straight through its poll.
const through = next => [1].map(() => next());
let depth = 0;
assertThrows(RangeError, function next() {
    depth++;
    through(next);
});
assertSame(depth > 50, true, "usable depth");
