// Interns labels, behind a cache that is keyed by address.
#include "runtime/profiling/catalog.h"

#include "runtime/vm.h"

enum { RECENT_COUNT = 1024 };

// A collection may give an address to another function, so each one empties the cache.
typedef struct RecentFunctions {
    uint64_t collection_count;
    struct Recent {
        const void *address;
        FunctionId id;
    } entries[RECENT_COUNT];
} RecentFunctions;

bool catalog_initialize(Catalog *catalog)
{
    *catalog = (Catalog) { .recent = calloc(1, sizeof(RecentFunctions)) };
#define AS_PUSH(id, text) \
    &&vector_push( \
        &catalog->labels, (FunctionLabel) { .name = TEXT_LITERAL(text), .url = TEXT_LITERAL("") })
    return catalog->recent FOR_EACH_PSEUDO_FUNCTION(AS_PUSH);
}

void catalog_release(Catalog *catalog)
{
    vector_release(&catalog->labels);
    index_table_release(&catalog->by_hash);
    arena_release(&catalog->texts);
    free(catalog->recent);
}

static bool labels_are_equal(const FunctionLabel *left, const FunctionLabel *right)
{
    return left->line == right->line && left->column == right->column
        && text_equals(left->name, right->name) && text_equals(left->url, right->url);
}

static bool keep_text(Catalog *catalog, Text *text)
{
    void *copy = arena_allocate(&catalog->texts, ((size_t)text->length << text->is_wide) + 1);
    if (copy)
        text_copy(copy, text->is_wide, *text);
    return (text->data = copy);
}

static FunctionId add_new_label(Catalog *catalog, FunctionLabel label, uint64_t key)
{
    FunctionId id = catalog->labels.count;
    if (id >= MAX_CATALOG_FUNCTIONS || catalog->texts.reserved_bytes > MAX_CATALOG_TEXT_BYTES)
        return FUNCTION_ID_OTHER;
    Text previous_url = catalog->labels.items[id - 1].url;
    bool shares_url = text_equals(label.url, previous_url);
    if (shares_url)
        label.url = previous_url;
    bool is_kept = keep_text(catalog, &label.name) && (shares_url || keep_text(catalog, &label.url))
        && vector_reserve(&catalog->labels, id + 1) && index_table_add(&catalog->by_hash, key, id)
        && vector_push(&catalog->labels, label);
    return is_kept ? id : FUNCTION_ID_OTHER;
}

FunctionId catalog_add_label(Catalog *catalog, const FunctionLabel *label)
{
    uint64_t place = (uint64_t)label->line << 32 | label->column;
    uint64_t key = ((uint64_t)text_hash(label->name, place) << 32 | text_hash(label->url, place))
        + place * 0x9E3779B97F4A7C15u;
    for (FunctionId id; (id = index_table_find(&catalog->by_hash, key)) != INDEX_NOT_FOUND; key++) {
        if (labels_are_equal(label, &catalog->labels.items[id]))
            return id;
    }
    return add_new_label(catalog, *label, key);
}

static struct Recent *find_recent(const Vm *vm, Catalog *catalog, const void *address)
{
    RecentFunctions *recent = catalog->recent;
    uint64_t collection_count = vm->heap.collection_count;
    if (recent->collection_count != collection_count) {
        memset(recent->entries, 0, sizeof(recent->entries));
        recent->collection_count = collection_count;
    }
    return &recent->entries[(uintptr_t)address / HEAP_GRANULE % RECENT_COUNT];
}

FunctionId catalog_add_code(Vm *vm, Catalog *catalog, const Code *code)
{
    struct Recent *recent = find_recent(vm, catalog, code);
    if (recent->address != code) {
        FunctionLabel label = label_of_code(vm, code);
        *recent = (struct Recent) { code, catalog_add_label(catalog, &label) };
    }
    return recent->id;
}

FunctionId catalog_add_callee(Vm *vm, Catalog *catalog, const Function *callee)
{
    if (callee->code->info)
        return catalog_add_code(vm, catalog, callee->code);
    struct Recent *recent = find_recent(vm, catalog, callee);
    if (recent->address != callee) {
        NameBuffer buffer;
        FunctionLabel label = label_of_native((const NativeFunction *)callee, &buffer);
        *recent = (struct Recent) { callee, catalog_add_label(catalog, &label) };
    }
    return recent->id;
}
