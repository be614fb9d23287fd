// What the files of this folder share.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/inspect/inspect.h"

// An object whose description has begun, on the C stack.
typedef struct Ancestor {
    struct Ancestor *parent;
    const Object *object;
    uint32_t label; // Zero until a cycle leads back to it.
} Ancestor;

typedef struct Inspector {
    InspectOptions options;
    Ancestor *ancestors;
    uint32_t depth;
    uint32_t label_count;
    uint32_t objects_left; // Sharing can make a small graph's description huge.
} Inspector;

// Each is the parameter of a terminal's "select graphic rendition".
typedef enum Style {
    STYLE_NULL = 1,
    STYLE_TEXT = 32,
    STYLE_NUMBER = 33,
    STYLE_DATE = 35,
    STYLE_SPECIAL = 36,
    STYLE_REGEXP = 31,
    STYLE_FAINT = 90,
} Style;

// An object's description before it is laid out: `heading { entries }`.
typedef struct Outline {
    StringBuilder heading;
    ValueList entries; // Flat strings.
    uint32_t item_count; // So many of the first entries are a list's items, which may share lines.
    bool is_list; // It has square brackets.
    bool is_whole_without_entries; // As a date or a function is.
} Outline;

// Everything here can throw. Strings that they return are flat.

// text.c
void append_style(StringBuilder *builder, const Inspector *inspector, Style style);
void append_style_end(StringBuilder *builder, const Inspector *inspector);
String *styled_ascii(Vm *vm, const Inspector *inspector, Style style, const char *ascii);
// With control characters spelled out, apart from line ends if those are wanted.
void append_printable(StringBuilder *builder, String *string, bool keeps_lines);
void append_primitive(StringBuilder *builder, const Inspector *inspector, Value primitive);
void append_property_name(StringBuilder *builder, const Inspector *inspector, PropertyKey key);

// inspect.c
String *describe_value(Vm *vm, Inspector *inspector, Value value);

// headings.c
bool outline_heading(Vm *vm, const Inspector *inspector, Object *object, Outline *outline);
String *name_of_kind(Vm *vm, Object *object);

// entries.c
bool outline_entries(Vm *vm, Inspector *inspector, Object *object, Outline *outline);

// layout.c
String *outline_lay_out(Vm *vm, const Inspector *inspector, Outline *outline);
