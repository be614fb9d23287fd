// Reads options by name.
#include "runtime/options.h"

#include <string.h>

typedef struct OptionRow {
    char names[2][24];
    uint8_t offset;
} OptionRow;

#define AS_ROW(field, name, other_name, ...) { { name, other_name }, offsetof(Options, field) },
static const OptionRow rows[] = { FOR_EACH_OPTION(AS_ROW) };

Options options_default(void)
{
#define AS_DEFAULT(field, name, other_name, initial, description) .field = (initial),
    return (Options) { FOR_EACH_OPTION(AS_DEFAULT) };
}

static bool is_name(const char *name, const char *text, size_t length)
{
    return length && strlen(name) == length && !memcmp(name, text, length);
}

bool *options_find(Options *options, const char *name)
{
    size_t length = strcspn(name, "=");
    for (const OptionRow *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (is_name(row->names[0], name, length) || is_name(row->names[1], name, length))
            return (bool *)((char *)options + row->offset);
    }
    return NULL;
}

OptionResult options_set(Options *options, const char *assignment)
{
    bool *option = options_find(options, assignment);
    if (!option)
        return OPTION_UNKNOWN;
    const char *value = assignment + strcspn(assignment, "=");
    bool is_true = !strcmp(value, "=1") || !strcmp(value, "=true");
    if (!is_true && strcmp(value, "=0") != 0 && strcmp(value, "=false") != 0)
        return OPTION_BAD_VALUE;
    *option = is_true;
    return OPTION_SET;
}
