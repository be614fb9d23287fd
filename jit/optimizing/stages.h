// Runs the optimizer's stages. Each function returns false, with Graph.failure_reason, if it fails.
#pragma once

#include "jit/optimizing/graph.h"

// The part that reads the heap, on the VM's thread.
MUST_USE bool stages_build(Graph *graph, const Frame *frame);
// All the rest, on any thread.
MUST_USE bool stages_finish(Graph *graph);
