// Where optimized code keeps each frame's values, at each place where it may have to give them up.
#pragma once

#include "jit/backend/locations.h"
#include "jit/backend/types.h"
#include "runtime/execution/code.h"

typedef enum Source {
    SOURCE_REGISTER,
    SOURCE_SLOT,
    SOURCE_IMMEDIATE,
    SOURCE_CONSTANT, // An index into StackMaps.constants.
    SOURCE_OBJECT, // An allocation's number, and above the low byte an offset into it.
    SOURCE_NEW, // Only says that `object` is to be allocated, with this many bytes.
} Source;

typedef struct MapEntry {
    uint16_t target; // A slot; or a word of `object`, if that is not zero.
    uint8_t object;
    uint8_t source : 4, form : 4;
    int32_t index;
} MapEntry;

enum { NO_CALLER = -1 };

typedef struct MapFrame {
    int32_t caller; // An index. Without one, it returns to the optimized function's caller.
    int32_t base; // Zero for the function's own frame.
    uint32_t argument_count, site;
    const Code *code;
    Value function; // Some closure of an inlined function.
} MapFrame;

typedef enum MapKind {
    MAP_DEOPT, // A speculation has failed.
    MAP_FORCED_DEOPT, // Nothing is to blame.
    MAP_POLL,
    MAP_CALL, // These two are at a return address, and have nothing in registers.
    MAP_SLOW_PATH,
    MAP_AFTER_CALL, // These two are where an invalidation point jumps to.
    MAP_AFTER_SLOW_PATH,
} MapKind;

// What the code does about an exception from a call or a slow path.
typedef enum Catching {
    CATCHES_NOT,
    CATCHES, // It looks for one when it is returned to.
    CATCHES_ONCE_RECOMPILED, // The handler had never run.
} Catching;

typedef struct StackMap {
    uint32_t offset; // Of the return address that identifies it.
    uint32_t first_entry, entry_count;
    int32_t frame; // The innermost.
    uint8_t kind;
    uint8_t catching;
    uint8_t deopt_count; // What it was for the blamed instruction.
    union {
        struct { // For a deoptimization.
            uint32_t blamed_site;
            const Code *blamed_code;
        };
        struct { // After a call or a slow path: the offsets of the jump and of its target.
            uint32_t point, landing;
        };
        struct { // At a call, a slow path or a poll: a range of StackMaps.live_locations.
            uint32_t first_live, live_count;
        };
    };
} StackMap;

// One block of malloc memory, which owns the machine code.
typedef struct StackMaps {
    MachineCode machine;
    OptimizedCode *optimized; // It may be dead, unless its code is running.
    size_t size;
    uint32_t count;
    StackMap *maps; // In order.
    MapEntry *entries;
    MapFrame *frames;
    Value *constants;
    uint16_t *live_locations;
    uint32_t slot_count; // The frame, with the spill area and the inlined frames.
    uint32_t spill_end; // Where the inlined frames and the callees begin.
} StackMaps;
