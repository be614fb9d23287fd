// Works out what each choice in a program needs to see next, and where matches can start.
#pragma once

#include "runtime/regexp/builder.h"

// Fills in the guards, which the compiler leaves blank, and the header's fields about searching.
void regexp_optimize(RegExpBuilder *builder, bool has_backreferences);
