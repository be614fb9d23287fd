// The table of libffi's symbols.
#include "api/ffi/libffi.h"

#include "runtime/errors.h"

Imports libffi_imports = IMPORTS(Libffi, FOR_EACH_LIBFFI_SYMBOL);

bool libffi_require(Vm *vm)
{
    const char *error = imports_load(&libffi_imports);
    if (error)
        THROW(PLAIN, "Cannot load libffi, which foreign calls need: %s", error);
    return true;
}
