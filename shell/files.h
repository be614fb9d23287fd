// Reading text files into strings.
#pragma once

#include "runtime/errors.h"

// Throws if the string cannot name a file.
const char *path_from_string(Vm *vm, String *string);

// Less any byte order mark. Throws an Error that names the file and what is wrong with it.
String *file_read_text(Vm *vm, const char *path);

// The absolute path with no links or dots. Throws as above.
String *file_canonical_path(Vm *vm, const char *path);
