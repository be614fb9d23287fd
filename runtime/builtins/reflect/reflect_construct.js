// Reflect.construct is a script so that the optimizer can inline the constructor through it.

({
    // ECMA-262 #sec-reflect.construct
    construct(target, argumentsList) {
        const newTarget = arguments.length > 2 ? arguments[2] : target;
        $require_constructor(target);
        $require_constructor(newTarget);
        return $construct(target, newTarget, $list_from_array_like(argumentsList));
    },
})
