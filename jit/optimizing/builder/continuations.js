// Operations that run a script's code and then have more to do, written so that they can be inlined.
//
// Only optimized code calls these, having made its guards. If the script's code deoptimizes, it
// returns to one of these frames, and the interpreter does the rest. They have no profiles when
// they are first inlined, so they neither branch nor use any variable from outside.

function callHasTrap(trap, handler, target, key) {
    return $finish_has_trap(target, key, $call(trap, handler, target, key));
}

function callGetTrap(trap, handler, target, key, proxy) {
    return $finish_get_trap(target, key, $call(trap, handler, target, key, proxy));
}

function callSetTrap(trap, handler, target, key, proxy, value, isStrict) {
    $finish_set_trap(target, key, $call(trap, handler, target, key, value, proxy), value, proxy, isStrict);
}

// In stack traces it stands for the built-in method of this name.
function next(generator, sent) {
    let value;
    try {
        value = $resume_generator(generator, sent);
    } catch (error) {
        $end_generator_step(generator);
        throw error;
    }
    return $new_iterator_result(value, $end_generator_step(generator));
}
