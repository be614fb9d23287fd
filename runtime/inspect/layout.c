// Arranges an object's entries: on one line if they fit, else in a grid or one to a line.
#include "runtime/inspect/inspector.h"
#include "support/columns.h"
#include "support/utf8.h"

enum {
    LINE_COLUMNS = 76, // Leaves a little for the key that may come before.
    INDENT = 2,
    MAX_GRID_ITEM_COLUMNS = 16,
    MIN_GRID_ITEMS = 7,
};

uint32_t inspect_columns(Text line)
{
    uint32_t columns = 0;
    bool is_in_style = false;
    for (uint32_t index = 0; index < line.length;) {
        uint32_t code_point = text_next_code_point(line, &index);
        if (is_in_style || code_point == '\033')
            is_in_style = code_point != 'm';
        else
            columns += code_point_columns(code_point);
    }
    return columns;
}

bool builder_append_repeated(StringBuilder *builder, uint16_t unit, uint32_t count)
{
    while (count && builder_append_unit(builder, unit))
        count--;
    return !count;
}

bool builder_append_indented(StringBuilder *builder, Text text, uint32_t spaces)
{
    for (uint32_t end;
         spaces && (end = text_index_of(text, TEXT_LITERAL("\n"), 0)) != TEXT_NOT_FOUND;) {
        if (!builder_append_text(builder, text_slice(text, 0, end + 1))
            || !builder_append_repeated(builder, ' ', spaces))
            return false;
        text = text_slice(text, end + 1, text.length);
    }
    return builder_append_text(builder, text);
}

static Text entry_text(const Outline *outline, uint32_t index)
{
    return string_text(value_as_string(outline->entries.items[index]));
}

// More than a line has, for text that has several lines.
static uint32_t columns_on_one_line(Text text)
{
    return text_index_of(text, TEXT_LITERAL("\n"), 0) == TEXT_NOT_FOUND ? inspect_columns(text)
                                                                        : LINE_COLUMNS + 1;
}

static bool fits_one_line(const Outline *outline, Text heading, uint32_t room)
{
    uint32_t columns = columns_on_one_line(heading) + 2;
    for (uint32_t index = 0; index < outline->entries.count && columns <= room; index++)
        columns += columns_on_one_line(entry_text(outline, index)) + 2;
    return columns <= room;
}

// Zero unless the items are many and short.
static uint32_t grid_cell_columns(const Outline *outline)
{
    uint32_t widest = 0;
    for (uint32_t index = 0; index < outline->item_count; index++)
        widest = MAX(widest, columns_on_one_line(entry_text(outline, index)));
    return outline->item_count >= MIN_GRID_ITEMS && widest <= MAX_GRID_ITEM_COLUMNS ? widest : 0;
}

static void append_lines(StringBuilder *builder, const Outline *outline, uint32_t room)
{
    uint32_t cell = grid_cell_columns(outline);
    uint32_t cells_per_line = cell ? MAX(room / (cell + 2), 1) : 1;
    for (uint32_t index = 0; index < outline->entries.count; index++) {
        Text text = entry_text(outline, index);
        bool is_cell = cell && index < outline->item_count;
        builder_append_ascii(builder, index ? "," : "");
        builder_append_ascii(builder, is_cell && index % cells_per_line ? " " : "\n  ");
        if (is_cell)
            builder_append_repeated(builder, ' ', cell - inspect_columns(text));
        builder_append_indented(builder, text, INDENT);
    }
    builder_append_unit(builder, '\n');
}

String *outline_lay_out(Vm *vm, const Inspector *inspector, Outline *outline)
{
    String *heading = TRY(builder_finish(&outline->heading));
    uint32_t count = outline->entries.count;
    if (!count && outline->is_whole_without_entries)
        return heading;
    StringBuilder builder = { .vm = vm };
    builder_append_string(&builder, heading);
    builder_append_ascii(&builder, heading->length ? " " : "");
    builder_append_unit(&builder, outline->is_list ? '[' : '{');
    uint32_t room = LINE_COLUMNS - MIN(inspector->depth * INDENT, LINE_COLUMNS / 2);
    if (!count || inspector->options.is_one_line
        || fits_one_line(outline, string_text(heading), room)) {
        for (uint32_t index = 0; index < count; index++) {
            builder_append_ascii(&builder, index ? ", " : " ");
            builder_append_text(&builder, entry_text(outline, index));
        }
        builder_append_ascii(&builder, count ? " " : "");
    } else {
        append_lines(&builder, outline, room);
    }
    builder_append_unit(&builder, outline->is_list ? ']' : '}');
    return builder_finish(&builder);
}
