// The table of known built-ins as data, and the checks that each row suits its shape.
#include "runtime/execution/known_builtins.h"

enum { ANY = UINT8_MAX };

#define READS_this true
#define READS_none false

#define AS_INFO(name, receiver, fewest, most, effect, shape, function) \
    [BUILTIN_##name] \
        = { READS_##receiver, fewest, most, BUILTIN_EFFECT_##effect, BUILTIN_SHAPE_##shape },
const KnownBuiltinInfo known_builtins[KNOWN_BUILTIN_COUNT] = { FOR_EACH_KNOWN_BUILTIN(AS_INFO) };

// The optimizer moves and merges calls on doubles, and no probe may run a script.
#define HAS(effect, wanted) (BUILTIN_EFFECT_##effect == BUILTIN_EFFECT_##wanted)
#define SUITS_unary(reads_this, fewest, most, effect) \
    (!(reads_this) && (fewest) == 1 && (most) == 1 && HAS(effect, pure))
#define SUITS_binary(reads_this, fewest, most, effect) \
    (!(reads_this) && (fewest) == 2 && (most) == 2 && HAS(effect, pure))
#define SUITS_value_probe(reads_this, fewest, most, effect) \
    ((reads_this) && (fewest) == 1 && (most) == 1 && !HAS(effect, calls))
#define SUITS_boolean_probe SUITS_value_probe
#define SUITS_callee_probe SUITS_value_probe
#define SUITS_frame_probe(reads_this, fewest, most, effect) (!HAS(effect, calls))
#define SUITS_inline_only(reads_this, fewest, most, effect) true
#define SUITS_gives_value(reads_this, fewest, most, effect) ((most) <= 2 && !HAS(effect, calls))
#define SUITS_gives_boolean SUITS_gives_value
#define SUITS_gives_int32 SUITS_gives_value
#define SUITS_gives_number SUITS_gives_value
#define SUITS_gives_string SUITS_gives_value
#define SUITS_gives_bigint SUITS_gives_value

#define AS_CHECK(name, receiver, fewest, most, effect, shape, function) \
    _Static_assert( \
        SUITS_##shape(READS_##receiver, fewest, most, effect), #name " does not suit its shape");
FOR_EACH_KNOWN_BUILTIN(AS_CHECK)
