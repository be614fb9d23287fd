// Finds modules in the file system.
#pragma once

#include <skipjack/skipjack.h>

// A module's name is its canonical path.
extern const SJModuleLoader file_module_loader;
