// The Array methods that call back. Each has a loop of its own, so that it is profiled alone.
// Defaults keep a parameter out of `length`. Only every 256th hole looks for more to skip.
({
    forEach(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        for (let index = 0; index < length; index++) {
            if (index in object) {
                $call(callback, thisArg, object[index], index, object);
            } else if ((index & 255) === 0) {
                index = $skip_holes(object, index, length);
            }
        }
    },

    map(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        const result = $array_species_create(object, length);
        for (let index = 0; index < length; index++) {
            if (index in object) {
                $define(result, index, $call(callback, thisArg, object[index], index, object));
            } else if ((index & 255) === 0) {
                index = $skip_holes(object, index, length);
            }
        }
        return result;
    },

    filter(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        const result = $array_species_create(object, 0);
        let count = 0;
        for (let index = 0; index < length; index++) {
            if (index in object) {
                const value = object[index];
                if ($call(callback, thisArg, value, index, object))
                    $define(result, count++, value);
            } else if ((index & 255) === 0) {
                index = $skip_holes(object, index, length);
            }
        }
        return result;
    },

    flatMap(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        const result = $array_species_create(object, 0);
        let count = 0;
        for (let index = 0; index < length; index++) {
            if (index in object) {
                const mapped = $call(callback, thisArg, object[index], index, object);
                if ($is_object(mapped) && $is_array(mapped))
                    count = $append_present(result, count, mapped);
                else
                    $define(result, count++, mapped);
            } else if ((index & 255) === 0) {
                index = $skip_holes(object, index, length);
            }
        }
        return result;
    },

    some(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        for (let index = 0; index < length; index++) {
            if (index in object) {
                if ($call(callback, thisArg, object[index], index, object))
                    return true;
            } else if ((index & 255) === 0) {
                index = $skip_holes(object, index, length);
            }
        }
        return false;
    },

    every(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        for (let index = 0; index < length; index++) {
            if (index in object) {
                if (!$call(callback, thisArg, object[index], index, object))
                    return false;
            } else if ((index & 255) === 0) {
                index = $skip_holes(object, index, length);
            }
        }
        return true;
    },

    find(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        for (let index = 0; index < length; index++) {
            const value = object[index];
            if ($call(callback, thisArg, value, index, object))
                return value;
        }
    },

    findIndex(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        for (let index = 0; index < length; index++) {
            if ($call(callback, thisArg, object[index], index, object))
                return index;
        }
        return -1;
    },

    findLast(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        for (let index = length - 1; index >= 0; index--) {
            const value = object[index];
            if ($call(callback, thisArg, value, index, object))
                return value;
        }
    },

    findLastIndex(callback, thisArg = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        for (let index = length - 1; index >= 0; index--) {
            if ($call(callback, thisArg, object[index], index, object))
                return index;
        }
        return -1;
    },

    reduce(callback, total = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        let hasTotal = total !== undefined || arguments.length > 1;
        for (let index = 0; index < length; index++) {
            if (index in object) {
                const value = object[index];
                total = hasTotal ? callback(total, value, index, object) : value;
                hasTotal = true;
            } else if ((index & 255) === 0) {
                index = $skip_holes(object, index, length);
            }
        }
        if (!hasTotal)
            $throw_type_error("Cannot reduce an empty array with no initial value");
        return total;
    },

    reduceRight(callback, total = undefined) {
        const object = $to_object(this), length = $to_length(object.length);
        if (typeof callback !== "function")
            $require_callable(callback);
        let hasTotal = total !== undefined || arguments.length > 1;
        for (let index = length - 1; index >= 0; index--) {
            if (index in object) {
                const value = object[index];
                total = hasTotal ? callback(total, value, index, object) : value;
                hasTotal = true;
            } else if ((index & 255) === 0) {
                index = $skip_holes(object, index, -1);
            }
        }
        if (!hasTotal)
            $throw_type_error("Cannot reduce an empty array with no initial value");
        return total;
    },
})
