// Array.fromAsync, and the loops of Array.from that gain from inlining the mapper.

// See FromTask in prototype.h.
const MAP_PLAIN_ARRAY = 0, MAP_ITERABLE = 1, COPY_TO_OTHER_CLASS = 2;

// A loop of its own, so that the one for arrays is profiled alone.
function mapIterable(items, mapper, thisArg) {
    const result = [];
    let index = 0;
    for (const value of items) {
        $define(result, index, $call(mapper, thisArg, value, index));
        index++;
    }
    return result;
}

// An iterable whose method has been read already, so that `for await` reads nothing twice.
function findIterable(items, isAsync) {
    const symbol = $iterator_symbol(isAsync), method = items[symbol];
    if (method === undefined || method === null)
        return undefined;
    $require_callable(method);
    return { __proto__: null, [symbol]: () => $call(method, items) };
}

async function collect(constructor, items, mapper, thisArg) {
    if (mapper !== undefined)
        $require_callable(mapper);
    if (items === undefined || items === null)
        $throw_type_error(`${items} is not iterable`);
    const iterable = findIterable(items, true) ?? findIterable(items, false);
    let result, index = 0;
    if (iterable) {
        result = $is_constructor(constructor) ? new constructor() : [];
        for await (let value of iterable) {
            if (mapper !== undefined)
                value = await $call(mapper, thisArg, value, index);
            $define(result, index++, value);
        }
    } else {
        const source = $to_object(items), length = $to_length(source.length);
        result = $is_constructor(constructor)
            ? new constructor(length) : $array_species_create(undefined, length);
        while (index < length) {
            let value = await source[index];
            if (mapper !== undefined)
                value = await $call(mapper, thisArg, value, index);
            $define(result, index++, value);
        }
    }
    result.length = index;
    return result;
}

({
    from(items, mapper = undefined, thisArg = undefined) {
        const gathered = $array_from_iterable(this, items, mapper, thisArg);
        if ($is_object(gathered))
            return gathered;
        if (gathered === MAP_PLAIN_ARRAY) {
            const result = $construct_array(undefined, 0);
            let index = 0;
            for (const value of items) {
                $define(result, index, $call(mapper, thisArg, value, index));
                index++;
            }
            return result;
        }
        if (gathered === MAP_ITERABLE)
            return mapIterable(items, mapper, thisArg);
        const source = $to_object(items), length = $to_length(source.length);
        const result = $construct_array(this, length);
        for (let index = 0; index < length; index++) {
            const value = $lacks_elements(source) ? undefined : source[index];
            $define(result, index, mapper === undefined ? value : $call(mapper, thisArg, value, index));
        }
        if (gathered === COPY_TO_OTHER_CLASS)
            result.length = length;
        return result;
    },

    // Not itself async, because a built-in inherits from Function.prototype.
    fromAsync(items, mapper = undefined, thisArg = undefined) {
        return collect(this, items, mapper, thisArg);
    },
})
