// Reads a loop's variables and works out its invariants, refusing whatever could run a script.
#include "jit/stencils/loops/visit.h"

#include "runtime/builtin_hooks.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/objects/array.h"
#include "runtime/objects/function.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"
#include "runtime/realm.h"
#include "runtime/slow_paths/slow_paths.h"

static const Property *find_own(Vm *vm, Object *object, PropertyKey key)
{
    const Property *property = structure_find(object->structure, key);
    if (property && property->slot_state == SLOT_UNMADE) {
        property = object_find_own(vm, object, key);
        vm_catch(vm);
    }
    return property;
}

static Value *find_own_data(Vm *vm, Object *object, PropertyKey key, bool is_written)
{
    const Property *property = object_intercepts(object, key) ? NULL : find_own(vm, object, key);
    if (!property || (property->attributes & PROPERTY_ACCESSOR)
        || (is_written
            && (!(property->attributes & PROPERTY_WRITABLE)
                || property->slot_state == SLOT_CONSTANT)))
        return NULL;
    return property_location(object, property);
}

static Value *find_global(const Visit *visit, const Variable *variable)
{
    const PropertyCache *cache = variable->is_written ? variable->writes : variable->reads;
    if (cache->first.entry.location)
        return cache->first.entry.location;
    const Realm *realm = visit->graph->code->realm;
    Object *holder = structure_find(realm->lexicals->structure, variable->key) ? realm->lexicals
                                                                               : realm->global;
    return find_own_data(visit->vm, holder, variable->key, variable->is_written);
}

static Value read_property(Vm *vm, const Variable *variable, Object *receiver)
{
    if (cell_type(receiver) == CELL_ARRAY && key_equals(variable->key, KEY(length)))
        return value_from_int64(((Array *)receiver)->elements.length);
    const CacheEntry *entry = cache_find(variable->reads, receiver->structure);
    if (entry && cache_entry_action(entry) == ACTION_TYPED_ARRAY_LENGTH)
        return value_from_int32((int32_t)((TypedArray *)receiver)->length);
    if (entry)
        return cache_entry_is_accessor(entry) ? VALUE_EMPTY : cache_entry_read(entry, receiver);
    for (Object *holder = receiver; holder && !object_intercepts(holder, variable->key);
         holder = holder->structure->prototype) {
        const Property *property = find_own(vm, holder, variable->key);
        if (!property)
            continue;
        Value value = *property_location(holder, property);
        if (!(property->attributes & PROPERTY_ACCESSOR))
            return value;
        const Accessor *accessor = value_as_cell(value);
        return object_is_typed_array(receiver)
                && value_is_native(accessor->getter, typed_array_prototype_length)
            ? value_from_int32((int32_t)typed_array_length((TypedArray *)receiver))
            : VALUE_EMPTY;
    }
    return VALUE_EMPTY;
}

static Value read_variable(Visit *visit, const Node *input, Value *registers)
{
    const Variable *variable = &visit->graph->variables[input->detail];
    Value base = visit->values[variable->base], *location;
    if (variable->place == IN_REGISTER) {
        location = &registers[variable->index];
    } else if (variable->place == IN_GLOBAL) {
        location = find_global(visit, variable);
    } else if (variable->place == IN_SCOPE) {
        location = &scope_above(value_as_cell(base), variable->depth)->slots[variable->index];
    } else if (!value_is_object(base)) {
        return VALUE_EMPTY;
    } else if (variable->place == IN_PROPERTY && !variable->is_written) {
        return read_property(visit->vm, variable, value_as_object(base));
    } else {
        PropertyKey key = variable->place == IN_PRIVATE
            ? key_from_cell(value_as_cell(visit->values[variable->name]))
            : variable->key;
        location = find_own_data(visit->vm, value_as_object(base), key, variable->is_written);
    }
    visit->locations[input->detail] = location;
    return location ? *location : VALUE_EMPTY;
}

static Value read_element(Visit *visit, Value base, Value key)
{
    int32_t index;
    if (!value_to_exact_int32(key, &index) || index < 0)
        return VALUE_EMPTY;
    if (value_has_type(base, CELL_ARRAY)) {
        const Elements *elements = &((const Array *)value_as_cell(base))->elements;
        return (uint32_t)index < elements->capacity ? elements->values[index] : VALUE_EMPTY;
    }
    const TypedArray *array = value_as_cell(base);
    if (!value_is_typed_array(base) || element_is_bigint(typed_array_type(array))
        || (uint32_t)index >= array->length || visit->fixed_element_count == MAX_ACCESSES)
        return VALUE_EMPTY;
    visit->fixed_elements[visit->fixed_element_count++]
        = (Span) { (uintptr_t)typed_array_address(array, (size_t)index),
              (uintptr_t)typed_array_address(array, (size_t)index + 1) };
    return typed_array_load(visit->vm, array, (uint32_t)index);
}

static bool is_numeric(Value value)
{
    return value_is_number(value) || value_is_boolean(value);
}

static Value calculate(Visit *visit, const Node *node, Value left, Value right)
{
    Vm *vm = visit->vm;
    if (!is_numeric(left) || (node->right && !is_numeric(right)))
        return VALUE_EMPTY;
    switch (node->op) {
    case NODE_MATH:
        return value_from_number(known_function_apply(
            node->detail, visit_number(visit, node->left), visit_number(visit, node->right)));
    case OP_to_number:
        return value_from_number(visit_number(visit, node->left));
    case OP_negate:
        return operator_unary(vm, OP_negate, left);
    case OP_less:
    case OP_less_eq:
        return value_from_boolean(operator_compare(vm, node->op, left, right));
    case OP_equal:
        return value_from_boolean(is_loosely_equal(vm, left, right));
    default:
        return operator_binary(vm, node->op, left, right);
    }
}

// For a helper, this gives its scope if it has one.
static Value check_callee(const Node *node, Value callee)
{
    const Function *function = value_as_cell(callee);
    if (node->constant && value_from_cell(function->code) == node->constant)
        return function->scope ? value_from_cell(function->scope) : callee;
    bool is_native = !node->constant && !function->code->info;
    return is_native && ((const NativeFunction *)function)->known == node->detail ? callee
                                                                                  : VALUE_EMPTY;
}

// Empty if it cannot be had.
static Value evaluate(Visit *visit, const Node *node)
{
    Vm *vm = visit->vm;
    Value left = visit->values[node->left], right = visit->values[node->right];
    switch (node->op) {
    case NODE_CALLEE:
        return value_is_callable(left) ? check_callee(node, left) : VALUE_EMPTY;
    case NODE_SELECT:
        return visit->values[node->condition] == VALUE_TRUE ? left : right;
    case NODE_NOT:
        return value_from_boolean(left != VALUE_TRUE);
    case NODE_AND:
        return left == VALUE_TRUE ? right : left;
    case NODE_OR:
        return left == VALUE_TRUE ? left : right;
    case OP_check_defined:
        return left;
    case OP_get_import:
        return module_binding_read(left);
    case OP_get_by_value:
        return read_element(visit, left, right);
    case OP_to_boolean:
        return value_from_boolean(to_boolean(left));
    case OP_test_type:
        return value_from_boolean(value_passes_test(vm, left, node->detail));
    case OP_strict_equal: {
        bool is_equal = is_strictly_equal(vm, left, right);
        return vm_catch(vm) ? VALUE_EMPTY : value_from_boolean(is_equal);
    }
    default:
        return calculate(visit, node, left, right);
    }
}

// Two registers may lead to one scope, or to one object with private fields.
static bool is_aliased(const Visit *visit, unsigned written)
{
    const Variable *variables = visit->graph->variables;
    for (unsigned other = 0; other < visit->graph->variable_count; other++) {
        if (other != written && variables[other].place == variables[written].place
            && visit->locations[other] == visit->locations[written])
            return true;
    }
    return false;
}

Obstacle visit_evaluate_invariants(Visit *visit, Value *registers)
{
    const Graph *graph = visit->graph;
    visit->fixed_element_count = 0;
    for (unsigned index = 0; index < graph->invariants.count; index++) {
        NodeId id = graph->invariants.items[index];
        const Node *node = &graph->nodes[id];
        Value value = node->op == NODE_INPUT ? read_variable(visit, node, registers)
                                             : evaluate(visit, node);
        if ((node->flags & NODE_GUIDES) && value != visit->values[id])
            visit->is_laid_out = false;
        if ((visit->values[id] = value))
            continue;
        if (node->op == NODE_CALLEE)
            return OBSTACLE_REPLACED;
        return node->op == NODE_INPUT || node->op == OP_get_by_value || node->op == OP_get_import
            ? OBSTACLE_LOOKUP
            : OBSTACLE_NOT_NUMERIC;
    }
    for (unsigned index = 0; index < graph->scalars.count; index++) {
        NodeId id = graph->scalars.items[index];
        if (!value_is_number(visit->values[id])
            && !(value_is_boolean(visit->values[id]) && node_has(graph, id, NODE_MAY_BE_BOOLEAN)))
            return OBSTACLE_NOT_NUMERIC;
    }
    for (unsigned index = 0; graph->writes_heap && index < graph->variable_count; index++) {
        const Variable *variable = &graph->variables[index];
        if (variable->is_written && (variable->place == IN_SCOPE || variable->place == IN_PRIVATE)
            && is_aliased(visit, index))
            return OBSTACLE_ALIASED;
    }
    return OBSTACLE_NONE;
}
