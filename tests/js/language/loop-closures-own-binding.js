// Each iteration of a let or const loop gives its closures a binding of their own.
const results = list => list.map(f => f()).join();
const counted = [], keyed = [], body = [];
for (let n = 5; n < 8; n++) counted.push(() => n);
for (const key in { p: 0, q: 0 }) keyed.push(() => key);
for (var i = 0; i < 3; i++) { const square = i * i; body.push(() => square); }
assertSame(results(counted), "5,6,7", "for");
assertSame(results(keyed), "p,q", "for-in");
assertSame(results(body), "0,1,4", "const in the body");
