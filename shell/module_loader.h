// Finds modules in the file system.
#pragma once

#include <skipjack/skipjack.h>

// See shell/module_names.h for the names that it returns.
extern const SJModuleLoader file_module_loader;
