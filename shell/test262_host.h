// $262, through which conformance tests reach what only a host can do. Its other name is $.
#pragma once

#include <skipjack/skipjack.h>

// The context's own, made at the first call. NULL without memory.
JSValueRef test262_host_of(JSContextRef context);
