// Recognises cells by their structures, for the heap verifier's reports.
#include "runtime/heap/block_names.h"
#include "runtime/heap/old_space.h"
#include "runtime/objects/object.h"

static bool is_structure(Vm *vm, const Structure *structure)
{
    if (!old_space_has_block(vm, structure, sizeof(Structure)))
        return false;
    const Structure *root = structure->root;
    return old_space_has_block(vm, root, sizeof(Structure)) && root->root == root
        && structure->type >= CELL_FIRST_OBJECT && structure->type < CELL_TYPE_COUNT
        && structure->object_class && structure->object_class == root->object_class;
}

const char *block_kind_name(Vm *vm, const void *block)
{
    const Cell *cell = block;
    static const char *const primitives[CELL_FIRST_OBJECT] = { [CELL_STRING] = "string",
        [CELL_BIGINT] = "BigInt",
        [CELL_SYMBOL] = "symbol",
        [CELL_ACCESSOR] = "accessor",
        [CELL_INTERNAL] = "internal cell" };
    for (CellType type = 0; type < CELL_FIRST_OBJECT; type++) {
        if (cell->structure == PRIMITIVE_STRUCTURE(type))
            return primitives[type];
    }
    if (is_structure(vm, cell->structure))
        return cell->structure->object_class->name;
    return is_structure(vm, block) ? "structure" : "block";
}
