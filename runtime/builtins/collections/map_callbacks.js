// The functions of Map and its prototype that call back. Defaults keep a parameter out of `length`.
({
    // ECMA-262 #sec-map.prototype.foreach
    forEach(callback, thisArg = undefined) {
        const cursor = $open_cursor(this, false);
        if (typeof callback !== "function")
            $require_callable(callback);
        for (;;) {
            const key = $next_map_key(cursor);
            if (key === cursor)
                return;
            $call(callback, thisArg, $latest_value(cursor), key, this);
        }
    },

    // ECMA-262 #sec-map.groupby
    groupBy(items, callback) {
        if (typeof callback !== "function")
            $require_callable(callback);
        const groups = $new_map();
        let index = 0;
        for (const item of items) {
            const group = $map_group(groups, callback(item, index++));
            $define(group, group.length, item);
        }
        return groups;
    },
})
