// Packs the source positions of a function's instructions.
#pragma once

#include "frontend/workspace.h"

// Holds from its instruction up to the next entry's.
typedef struct PositionEntry {
    uint32_t word_offset;
    SourcePosition position;
} PositionEntry;

const uint8_t *positions_pack(Workspace *, const PositionEntry *, uint32_t count, uint32_t *size);
