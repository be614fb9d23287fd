// Why a loop runs as ordinary code.
#pragma once

// clang-format off
#define FOR_EACH_OBSTACLE(X) \
    X(NONE, "") \
    /* Found in its bytecode. */ \
    X(INNER_LOOP, "it holds another loop") \
    X(TOO_LARGE, "it is too large") \
    X(INSTRUCTION, "it does more than arithmetic on elements and variables") \
    X(CALL, "it calls something not known to be a helper or a Math function with a vector form") \
    X(UNOPTIMIZED, "it calls a function, and only optimized code vectorises helpers") \
    X(HELPER, "a helper does more than work out a result") \
    X(NO_TYPED_ARRAY, "it does not step through a typed array") \
    X(EXIT, "when it ends depends on more than a counter and an invariant bound") \
    X(CARRIED, "a variable carries a value from one turn to the next") \
    X(LAST_VALUE, "a variable that only some turns set is needed afterwards") \
    X(VARYING_OBJECT, "it takes an array or a property from an object that changes") \
    X(STORE_INDEX, "it stores at an index that does not move by a fixed stride") \
    X(NOT_NUMERIC, "it works on something that is not a number") \
    X(TRACED, "calls are being traced") \
    /* Found on the way in. */ \
    X(LOOKUP, "a variable or property is missing, read-only or an accessor") \
    X(ALIASED, "it sets a variable that it also reaches another way") \
    X(REPLACED, "a function is not the one that the loop was compiled for") \
    X(ARRAY, "it indexes something other than a typed array of integers, Float32 or Float64") \
    X(COUNTER, "a counter or an index is not a 32-bit integer") \
    X(SHORT, "it has too few turns") \
    X(BOUNDS, "an index may be out of bounds") \
    X(EARLY, "its first turns are out of bounds") \
    X(OVERLAP, "a turn reads or writes what a nearby turn writes") \
    X(SHARED, "it writes only some elements of memory that another thread has") \
    X(ACCUMULATOR, "a sum, minimum or maximum would depend on the order of its terms") \
    X(VARIED, "it has met too many kinds of array and number") \
    X(MEMORY, "there is no memory for its code") \
    X(DEFERRED, "compilation is deferred")
// clang-format on

#define AS_OBSTACLE(name, text) OBSTACLE_##name,
typedef enum Obstacle { FOR_EACH_OBSTACLE(AS_OBSTACLE) OBSTACLE_COUNT } Obstacle;
#undef AS_OBSTACLE

// Returns the obstacle, if there is one.
#define CHECK(expression) \
    do { \
        Obstacle checked_ = (expression); \
        if (checked_) \
            return checked_; \
    } while (0)
