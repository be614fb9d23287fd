// The typed array methods that call back. Each has a loop of its own, so that it is profiled alone.
// Defaults keep a parameter out of `length`.

function checkedLength(array, callback) {
    const length = $validate_typed_array(array);
    if (typeof callback !== "function")
        $require_callable(callback);
    return length;
}

({
    forEach(callback, thisArg = undefined) {
        const length = checkedLength(this, callback);
        for (let index = 0; index < length; index++)
            $call(callback, thisArg, this[index], index, this);
    },

    map(callback, thisArg = undefined) {
        const length = checkedLength(this, callback);
        const result = $typed_array_species_create(this, length);
        for (let index = 0; index < length; index++)
            result[index] = $call(callback, thisArg, this[index], index, this);
        return result;
    },

    filter(callback, thisArg = undefined) {
        const length = checkedLength(this, callback), kept = [];
        for (let index = 0; index < length; index++) {
            const value = this[index];
            if ($call(callback, thisArg, value, index, this))
                $define(kept, kept.length, value);
        }
        const result = $typed_array_species_create(this, kept.length);
        for (let index = 0; index < kept.length; index++)
            result[index] = kept[index];
        return result;
    },

    every(callback, thisArg = undefined) {
        const length = checkedLength(this, callback);
        for (let index = 0; index < length; index++) {
            if (!$call(callback, thisArg, this[index], index, this))
                return false;
        }
        return true;
    },

    some(callback, thisArg = undefined) {
        const length = checkedLength(this, callback);
        for (let index = 0; index < length; index++) {
            if ($call(callback, thisArg, this[index], index, this))
                return true;
        }
        return false;
    },

    find(callback, thisArg = undefined) {
        const length = checkedLength(this, callback);
        for (let index = 0; index < length; index++) {
            const value = this[index];
            if ($call(callback, thisArg, value, index, this))
                return value;
        }
    },

    findIndex(callback, thisArg = undefined) {
        const length = checkedLength(this, callback);
        for (let index = 0; index < length; index++) {
            if ($call(callback, thisArg, this[index], index, this))
                return index;
        }
        return -1;
    },

    findLast(callback, thisArg = undefined) {
        for (let index = checkedLength(this, callback) - 1; index >= 0; index--) {
            const value = this[index];
            if ($call(callback, thisArg, value, index, this))
                return value;
        }
    },

    findLastIndex(callback, thisArg = undefined) {
        for (let index = checkedLength(this, callback) - 1; index >= 0; index--) {
            if ($call(callback, thisArg, this[index], index, this))
                return index;
        }
        return -1;
    },

    reduce(callback, total = undefined) {
        const length = checkedLength(this, callback);
        let index = 0;
        if (arguments.length < 2) {
            if (length === 0)
                $throw_type_error("Cannot reduce an empty typed array with no initial value");
            total = this[index++];
        }
        for (; index < length; index++)
            total = callback(total, this[index], index, this);
        return total;
    },

    reduceRight(callback, total = undefined) {
        let index = checkedLength(this, callback) - 1;
        if (arguments.length < 2) {
            if (index < 0)
                $throw_type_error("Cannot reduce an empty typed array with no initial value");
            total = this[index--];
        }
        for (; index >= 0; index--)
            total = callback(total, this[index], index, this);
        return total;
    },
})
