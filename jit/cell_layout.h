// What a cell holds when compiled code allocates it. Both compilers walk this description.
#pragma once

#include "runtime/execution/code.h"
#include "runtime/objects/structure.h"

// What a field is, which settles its width and what may alias it.
typedef enum FieldRole {
    // Pointers.
    FIELD_STRUCTURE,
    FIELD_SCOPE_PARENT,
    FIELD_FUNCTION_CODE,
    FIELD_FUNCTION_SCOPE,
    FIELD_ARRAY_VALUES,
    // Two 32-bit fields, whose constant has the length in its low half and the capacity above.
    FIELD_ARRAY_SIZES,
    // Values.
    FIELD_SCOPE_SLOT,
    FIELD_PROPERTY,
    FIELD_ELEMENT,
} FieldRole;

typedef enum FieldSource {
    FROM_CONSTANT, // `bits`: a value or a pointer, as the role says.
    FROM_REGISTER, // The frame's register `bits`.
    FROM_SCOPE, // The layout's scope.
    FROM_SCOPE_FIELD, // The same field of the layout's scope.
    FROM_INTERIOR, // The address `bits` bytes into the new cell.
} FieldSource;

typedef struct InitialField {
    uint8_t role; // A FieldRole.
    uint8_t source; // A FieldSource.
    uint16_t index; // Which slot, property or element it is.
    int32_t offset;
    int64_t bits;
} InitialField;

enum { MAX_INITIAL_FIELDS = 1 + MAX_INLINE_CAPACITY };

// What is not among the fields is zero.
typedef struct CellLayout {
    size_t size;
    const Structure *structure; // NULL for a scope.
    bool uses_scope;
    int32_t scope; // The operand that holds it.
    uint32_t field_count;
    InitialField fields[MAX_INITIAL_FIELDS];
} CellLayout;

typedef enum LayoutStatus {
    LAYOUT_READY,
    LAYOUT_TOO_LARGE, // It is not worth the code.
    LAYOUT_UNSEEN, // The instruction has yet to run.
} LayoutStatus;

// For new_scope, clone_scope, new_object, new_array, new_array_from and new_function.
LayoutStatus cell_layout_of_instruction(
    CellLayout *layout, const Code *code, const Instruction *pc);

// An array of the values in consecutive registers.
LayoutStatus cell_layout_of_array(
    CellLayout *layout, const Realm *realm, int32_t first_register, uint32_t length);

// An object with no properties yet, such as a constructor's `this`.
void cell_layout_of_instance(CellLayout *layout, const Structure *root);

static inline bool field_holds_value(const InitialField *field)
{
    return field->role == FIELD_SCOPE_SLOT || field->role == FIELD_PROPERTY
        || field->role == FIELD_ELEMENT;
}

static inline uint32_t field_array_length(const InitialField *sizes)
{
    return (uint32_t)sizes->bits;
}

static inline uint32_t field_array_capacity(const InitialField *sizes)
{
    return (uint32_t)(sizes->bits >> 32);
}
