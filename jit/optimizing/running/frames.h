// Turns an optimized frame back into ordinary ones: its own, and one for each inlined call.
#pragma once

#include "jit/optimizing/running/optimized_code.h"

// The return address of an inlined frame that has called a slow path, until its header is written.
#define UNDESCRIBED_FRAME ((const void *)1)

// If the address is just after a call or a slow path in optimized code, writes the headers of the
// frames there, so that the stack can be walked.
void frames_describe_at(Vm *vm, Frame *innermost, const void *return_address);

// `frame` is the function's own, except at and after a call or a slow path, where it is the
// innermost. The registers are needed only elsewhere. Returns the innermost frame.
Frame *frames_restore(
    Vm *vm, const StackMaps *maps, const StackMap *map, Frame *frame, const uint64_t *registers);

// For restored frames with nothing above them. If a tail call to the outermost was inlined, they
// move down to where it would have put them. Returns the innermost.
Frame *frames_settle(const StackMaps *maps, const StackMap *map, Frame *innermost);

void frames_restore_slow_path(Vm *vm, ActiveSlowPath *active);

// See the members of Tiers with these names.
void frames_describe_callers(Vm *vm, const Frame *frame);
bool frames_throw_to_callers(Vm *vm, Frame *frame);
void frames_interpret(Vm *vm);
