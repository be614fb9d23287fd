// Finds modules in the file system.
#pragma once

#include "runtime/modules/loader.h"

// A module's name is its canonical path.
extern const ModuleHost file_module_host;
