// Set.prototype.forEach. A default keeps a parameter out of `length`.
({
    // ECMA-262 #sec-set.prototype.foreach
    forEach(callback, thisArg = undefined) {
        const cursor = $open_cursor(this, true);
        if (typeof callback !== "function")
            $require_callable(callback);
        for (;;) {
            const key = $next_set_key(cursor);
            if (key === cursor)
                return;
            $call(callback, thisArg, key, key, this);
        }
    },
})
