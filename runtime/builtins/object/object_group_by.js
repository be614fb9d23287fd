// Object.groupBy is a script so that its callback can be inlined.
({
    // ECMA-262 #sec-object.groupby
    groupBy(items, callback) {
        if (typeof callback !== "function")
            $require_callable(callback);
        const groups = { __proto__: null };
        let index = 0;
        for (const item of items) {
            let key = callback(item, index++);
            if ($is_object(key))
                key = $to_property_key(key);
            const group = groups[key];
            if (group === undefined)
                groups[key] = [item];
            else
                $define(group, group.length, item);
        }
        return groups;
    },
})
