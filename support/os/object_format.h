// The numbers of the relocations in this system's object files. It declares no functions.
#pragma once

#include <elf.h>
