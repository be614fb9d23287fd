// $262, through which conformance tests reach what only a host can do.
#pragma once

#include <skipjack/skipjack.h>

JSObjectRef test262_host_create(JSContextRef context);
