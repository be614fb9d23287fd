// Matches the text of a group again, for the matcher and for machine code.
#pragma once

#include "runtime/regexp/program.h"

enum {
    BACKREFERENCE_IGNORES_CASE = 1,
    BACKREFERENCE_IS_BACKWARD = 2,
    BACKREFERENCE_IS_UNICODE = 4
};

static inline uint32_t backreference_mode(const RegExpProgram *program, const uint32_t *pc)
{
    return (pc[2] ? BACKREFERENCE_IGNORES_CASE : 0) | (pc[3] ? BACKREFERENCE_IS_BACKWARD : 0)
        | (program->flags & REGEXP_EITHER_UNICODE ? BACKREFERENCE_IS_UNICODE : 0);
}

// Takes the group's two registers. Returns the position on the other side of the repeated text, or
// REGEXP_NONE.
uint32_t backreference_match(
    const Text *text, const uint32_t *span, uint32_t position, uint32_t mode);
