// Parses an API response, renames and regroups it, diffs two versions, and patches one into the other.
"use strict";

const isContainer = value => typeof value === "object" && value !== null;

function mapKeys(value, rename) {
    if (Array.isArray(value))
        return value.map(item => mapKeys(item, rename));
    if (!isContainer(value))
        return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), mapKeys(item, rename)]));
}

function diff(before, after, path = [], changes = []) {
    if (!isContainer(before) || !isContainer(after)) {
        if (before !== after)
            changes.push({ path, value: after });
        return changes;
    }
    for (const key in before) {
        if (!(key in after))
            changes.push({ path: [...path, key] });
    }
    for (const key of Object.keys(after))
        diff(before[key], after[key], [...path, key], changes);
    return changes;
}

function patch(target, { path, value }) {
    const parent = path.slice(0, -1).reduce((object, key) => object[key], target);
    if (value === undefined)
        delete parent[path.at(-1)];
    else
        parent[path.at(-1)] = value;
}

function createResponse(random) {
    return JSON.stringify(Array.from({ length: 1500 }, (_, index) => ({
        user_id: 1000 + index,
        display_name: `${random.pick(WORDS)} "${random.pick(WORDS)}"`,
        is_active: random.next() < 0.7,
        home_address: { city_name: random.pick(WORDS), geo_point: [random.next() * 90, random.next() * 180] },
        last_orders: Array.from({ length: random.below(6) }, () => ({
            total_cents: random.below(90000),
            placed_at: new Date(1.7e12 + random.below(1e10)).toISOString(),
            coupon_code: random.next() < 0.3 ? random.pick(WORDS) : null,
        })),
    })));
}

function workload() {
    const response = createResponse(randomSource(23));
    const toCamelCase = key => key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
    const users = mapKeys(JSON.parse(response), toCamelCase);
    const restored = mapKeys(users, key => key.replace(/[A-Z]/g, letter => `_${letter.toLowerCase()}`));
    check(JSON.stringify(restored) === response, "renaming back");

    const byCity = {};
    for (const { homeAddress: { cityName }, lastOrders, ...user } of users) {
        const city = byCity[cityName] ??= { cents: 0, users: [] };
        city.cents += lastOrders.reduce((sum, order) => sum + order.totalCents, 0);
        city.users.push({ ...user, orderCount: lastOrders.length });
    }

    const edited = users.map(({ isActive, ...user }) => isActive ? { ...user, rank: user.userId % 7 } : user);
    const copy = JSON.parse(JSON.stringify(users, null, 2));
    const changes = diff(copy, edited);
    changes.forEach(change => patch(copy, change));
    check(JSON.stringify(copy) === JSON.stringify(edited), "the patch");
    return `${changes.length} ${digest(JSON.stringify(byCity))}`;
}
