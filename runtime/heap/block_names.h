// Tells a person which block an address is in. Blocks have no headers, so it goes by their
// contents.
#pragma once

#include "runtime/heap/block_set.h"

#include <stdio.h>

// Both take the start of one of the VM's blocks. The object model provides the first.
const char *block_kind_name(Vm *vm, const void *block);
void block_write_name(Vm *vm, const void *block, FILE *file);

// A line for the word's place in its block, and one for each of the few blocks that lead to that.
void block_write_path(Vm *vm, const BlockSet *reachable, void *const *word, FILE *file);
