// Runs each of `programs` in a realm of its own, and prints a line of JSON for each.
for (const program of programs) {
    const global = runString(""), hashes = [];
    Object.assign(global, observe(global, hash => hashes.push(hash)));
    global.loadString(program);
    // An older build cannot tell.
    const reached = ["baseline", "optimized"].filter(tier => $262.tiers?.count(global.subject, tier));
    const missed = ["baseline", "optimized"].filter(tier => $262.tiers?.has(tier) && !reached.includes(tier));
    print(JSON.stringify({ hashes, reached, missed }));
}
