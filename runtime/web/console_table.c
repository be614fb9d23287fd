// Draws console.table.
#include "runtime/builtins/collections/collection.h"
#include "runtime/operations/enumeration.h"
#include "runtime/web/console.h"
#include "runtime/web/performance_entry.h"

enum { MAX_ROWS = 1000, MAX_COLUMNS = 100 };

// Cells are flat strings, by row; the first is the title. Later rows may have none.
typedef struct Column {
    Value key; // A property name, or for the two columns that have none, undefined.
    ValueList cells;
    uint32_t width;
} Column;

typedef struct Table {
    InspectOptions options;
    HEAP_VECTOR(Column) columns; // The first holds each row's index.
    Column plain_values; // For the rows that are not objects.
    bool has_chosen_columns;
    uint32_t row_count; // With the titles.
} Table;

static bool put_cell(Vm *vm, Column *column, uint32_t row, String *text)
{
    while (column->cells.count <= row)
        TRY(heap_vector_push(vm, &column->cells, value_from_cell(EMPTY_STRING)));
    HEAP_SET(column->cells.items[row], value_from_cell(text));
    column->width = MAX(column->width, inspect_columns(string_text(text)));
    return true;
}

// A name is shown without its quotes, but its control characters are spelled out all the same.
static bool put_name(Vm *vm, Column *column, uint32_t row, Value name)
{
    String *text = TRY(inspect_value(vm, name, (InspectOptions) { .is_one_line = true }));
    Text quoted = string_text(text);
    if (value_is_string(name) && text_at(quoted, 0) == text_at(quoted, quoted.length - 1))
        text = TRY(string_from_text(vm, text_slice(quoted, 1, quoted.length - 1)));
    return put_cell(vm, column, row, text);
}

static bool put_value(Vm *vm, const Table *table, Column *column, Value value)
{
    return put_cell(vm, column, table->row_count, TRY(inspect_value(vm, value, table->options)));
}

// NULL if there is none and none may be added.
static Column *column_for(Vm *vm, Table *table, Value key)
{
    for (uint32_t index = 1; index < table->columns.count; index++) {
        if (TRY(string_equals(
                vm, value_as_string(table->columns.items[index].key), value_as_string(key))))
            return &table->columns.items[index];
    }
    if (table->has_chosen_columns || table->columns.count > MAX_COLUMNS)
        return NULL;
    Column column = { .key = key };
    TRY(put_name(vm, &column, 0, key));
    TRY(heap_vector_push(vm, &table->columns, column));
    return &table->columns.items[table->columns.count - 1];
}

static bool add_row(Vm *vm, Table *table, Value index, Value row)
{
    TRY(put_name(vm, table->columns.items, table->row_count, index));
    if (value_has_class(row, &performance_entry_class))
        row = TRY(entry_to_plain_object(vm, value_as_cell(row)));
    if (!value_is_object(row) || value_is_callable(row)) {
        TRY(put_value(vm, table, &table->plain_values, row));
    } else {
        const Elements *keys = &TRY(enumerable_own_keys(vm, value_as_object(row)))->elements;
        for (uint32_t place = 0; place < keys->length; place++) {
            Value key = keys->values[place];
            Column *column = TRY(column_for(vm, table, key));
            if (column)
                TRY(put_value(
                    vm, table, column, TRY(value_get(vm, row, TRY(to_property_key(vm, key))))));
        }
    }
    table->row_count++;
    return true;
}

// Returns how many rows the data has, which may be more than were added.
static uint32_t add_rows(Vm *vm, Table *table, Object *data)
{
    const ObjectClass *object_class = data->structure->object_class;
    if (object_class == &map_class || object_class == &set_class) {
        OrderedTable *members = &((Collection *)data)->table;
        TableCursor cursor = { 0 };
        for (const TableEntry *entry;
             table->row_count <= MAX_ROWS && (entry = table_next(members, &cursor));) {
            TRY(object_class == &map_class
                    ? add_row(vm, table, entry->key, entry->value)
                    : add_row(vm, table, value_from_int64(table->row_count - 1), entry->key));
        }
        return members->count;
    }
    const Elements *keys = &TRY(enumerable_own_keys(vm, data))->elements;
    for (uint32_t index = 0; index < MIN(keys->length, MAX_ROWS); index++) {
        Value key = keys->values[index];
        TRY(add_row(vm, table, key, TRY(object_get(vm, data, TRY(to_property_key(vm, key))))));
    }
    return keys->length;
}

static bool choose_columns(Vm *vm, Table *table, Value names)
{
    ValueList list = { 0 };
    TRY(list_from_array_like(vm, names, &list));
    for (uint32_t index = 0; index < list.count; index++)
        TRY(column_for(vm, table, value_from_cell(TRY(to_string(vm, list.items[index])))));
    return table->has_chosen_columns = true;
}

static void draw_rule(StringBuilder *builder, const Table *table, const uint16_t joints[3])
{
    for (uint32_t index = 0; index < table->columns.count; index++) {
        builder_append_unit(builder, joints[index > 0]);
        builder_append_repeated(builder, u'─', table->columns.items[index].width + 2);
    }
    builder_append_unit(builder, joints[2]);
}

static void draw_row(StringBuilder *builder, const Table *table, uint32_t row)
{
    builder_append_unit(builder, '\n');
    for (uint32_t index = 0; index < table->columns.count; index++) {
        const Column *column = &table->columns.items[index];
        Text text = string_text(
            row < column->cells.count ? value_as_string(column->cells.items[row]) : EMPTY_STRING);
        builder_append_unit(builder, u'│');
        builder_append_unit(builder, ' ');
        builder_append_text(builder, text);
        builder_append_repeated(builder, ' ', column->width + 1 - inspect_columns(text));
    }
    builder_append_unit(builder, u'│');
}

String *console_draw_table(Vm *vm, Object *data, Value columns, InspectOptions options)
{
    Table table = { { 0, options.uses_color, .is_one_line = true }, .row_count = 1 };
    TRY(heap_vector_push(vm, &table.columns, (Column) { .key = VALUE_UNDEFINED }));
    TRY(put_cell(vm, table.columns.items, 0, string_from_ascii(vm, "(index)")));
    if (value_is_object(columns))
        TRY(choose_columns(vm, &table, columns));
    uint32_t row_count = TRY(add_rows(vm, &table, data));
    if (table.plain_values.cells.count) {
        TRY(put_cell(vm, &table.plain_values, 0, string_from_ascii(vm, "(value)")));
        TRY(heap_vector_push(vm, &table.columns, table.plain_values));
    }

    StringBuilder builder = { .vm = vm };
    draw_rule(&builder, &table, u"┌┬┐");
    draw_row(&builder, &table, 0);
    builder_append_unit(&builder, '\n');
    draw_rule(&builder, &table, u"├┼┤");
    for (uint32_t row = 1; row < table.row_count && TRY(vm_poll(vm)); row++)
        draw_row(&builder, &table, row);
    builder_append_unit(&builder, '\n');
    draw_rule(&builder, &table, u"└┴┘");
    if (row_count > MAX_ROWS) {
        builder_append_ascii(&builder, "\n... ");
        builder_append_number(&builder, row_count - MAX_ROWS);
        builder_append_ascii(&builder, " more");
    }
    return builder_finish(&builder);
}
