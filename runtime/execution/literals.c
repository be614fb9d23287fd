// The runtime calls behind object literals, templates and classes.
#include "runtime/caches/cache.h"
#include "runtime/caches/probes.h"
#include "runtime/errors.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/objects/storage.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/copying.h"
#include "runtime/operations/enumeration.h"
#include "runtime/realm.h"

static Object *array_from_list(Vm *vm, Value list)
{
    const Elements *items = &((const Array *)value_as_cell(list))->elements;
    return (Object *)array_from_values(vm, items->values, items->length);
}

// ECMA-262 #sec-gettemplateobject
Value runtime_get_template(Vm *vm, const Value *values, uint32_t count)
{
    // The list belongs to this site alone, so the result takes the place of its first string.
    Value *cached = &((Array *)value_as_cell(values[1]))->elements.values[0];
    if (value_is_object(*cached))
        return *cached;
    Object *template = TRY(array_from_list(vm, values[0]));
    Object *raw = TRY(array_from_list(vm, values[1]));
    TRY(object_set_integrity_level(vm, raw, INTEGRITY_FROZEN));
    TRY(object_put_direct(vm, template, KEY(raw), value_from_cell(raw), 0));
    TRY(object_set_integrity_level(vm, template, INTEGRITY_FROZEN));
    return HEAP_SET(*cached, value_from_cell(template));
}

// `memo`, unless it is undefined, is the site's own list of its latest key and the name for that.
static String *name_for_key(Vm *vm, PropertyKey key, NamePrefix prefix, Value memo)
{
    Value *latest = memo == VALUE_UNDEFINED || key_is_index(key)
        ? NULL
        : ((Array *)value_as_cell(memo))->elements.values;
    if (latest && latest[0] == key.bits)
        return value_as_string(latest[1]);
    String *name = TRY(function_name_from_key(vm, key, prefix));
    TRY(string_flatten(vm, name));
    if (latest) {
        HEAP_SET(latest[0], key.bits);
        HEAP_SET(latest[1], value_from_cell(name));
    }
    return name;
}

// ECMA-262 #sec-setfunctionname, for a closure that has not been renamed.
static bool closure_set_name(
    Vm *vm, Function *function, PropertyKey key, NamePrefix prefix, Value memo)
{
    String *name = TRY(name_for_key(vm, key, prefix, memo));
    if (function->object.structure->flags & STRUCTURE_LAZY_FUNCTION) {
        PropertyKey atom = TRY(key_from_string(vm, name));
        if (!function->code->name.bits)
            HEAP_SET(function->code->name, atom);
        if (!key_equals(atom, function->code->name))
            closure_make_properties_with_name(vm, function, name);
        return true;
    }
    // A class's static member called `name` has other attributes.
    PropertyDescriptor current;
    if (!TRY(object_get_own_property(vm, &function->object, KEY(name), &current)) || !current.value
        || current.attributes != PROPERTY_CONFIGURABLE)
        return true;
    return object_put_direct(
        vm, &function->object, KEY(name), value_from_cell(name), PROPERTY_CONFIGURABLE);
}

Value runtime_set_function_name(Vm *vm, const Value *values, uint32_t count)
{
    PropertyKey key = TRY(to_property_key(vm, values[1]));
    TRY(closure_set_name(vm, value_as_function(values[0]), key, PREFIX_NONE,
        count > 2 ? values[2] : VALUE_UNDEFINED));
    return VALUE_UNDEFINED;
}

// No script has seen a new literal or class yet, so its prototype needs no search for a cycle.
Value runtime_set_literal_prototype(Vm *vm, const Value *values, uint32_t count)
{
    if (value_is_object(values[1]))
        object_replace_prototype(vm, value_as_object(values[0]), value_as_object(values[1]));
    else if (values[1] == VALUE_NULL)
        object_replace_prototype(vm, value_as_object(values[0]), NULL);
    return VALUE_UNDEFINED;
}

static bool copy_data_property(Vm *vm, void *target, PropertyKey key, Value value)
{
    return megamorphic_define(vm, target, key, value)
        || create_data_property(vm, target, key, value);
}

// Gives the literal's later objects inline slots for what this one has turned out to hold.
static void enlarge_literal(Vm *vm, PropertyCache *site, uint32_t property_count)
{
    // More would cost too much where a site seldom meets a large source.
    enum { MAX_LEARNT_CAPACITY = 24 };
    const Structure *old = site->first.entry.next_structure;
    uint32_t capacity = MIN((uint32_t)round_up(property_count, 2), MAX_LEARNT_CAPACITY);
    if (capacity <= old->root->inline_capacity)
        return;
    Structure *structure = structure_root(vm, &ordinary_class, old->prototype, capacity);
    for (uint32_t index = 0; index < old->property_count; index++)
        structure = structure_add_property(
            vm, structure, structure_property(old, index)->key, PROPERTY_DEFAULT);
    HEAP_SET(site->first.entry.next_structure, structure);
    site->first.next = NULL;
}

static void remember_spread(
    Vm *vm, PropertyCache *site, const Structure *target, const CopyPlan *plan)
{
    // Older code still makes smaller objects.
    if (target->root->inline_capacity != site->first.entry.next_structure->root->inline_capacity)
        return;
    CacheCase *last = &site->first;
    for (uint32_t count = 0; last->next; last = last->next)
        site->is_megamorphic |= ++count == MAX_CACHE_CASES;
    if (site->is_megamorphic)
        return;
    CacheCase *added = HEAP_NEW(CacheCase);
    added->entry = (CacheEntry) { .structure = target, .plan = plan };
    HEAP_SET(last->next, added);
}

static const CopyPlan *plan_spread(Vm *vm, const Object *target, Value source, Value details)
{
    PropertyCache *site
        = code_cache(frame_code(vm->top_frame), spread_detail(details, SPREAD_SITE));
    const Object *object = value_as_object(source);
    const CopyPlan *plan = NULL;
    if (value_is_object(source) && object_is_described_by_structure(object)) {
        for (const CacheCase *each = site->first.next; each; each = each->next) {
            if (each->entry.structure == target->structure
                && each->entry.plan->source == object->structure)
                return each->entry.plan;
        }
        plan = copy_plan_for_objects(vm, target, object, COPY_BY_DEFINING, NULL, 0);
    }
    if (!plan) {
        site->failures = 1;
        return NULL;
    }
    enlarge_literal(vm, site,
        plan->result->property_count + (uint32_t)spread_detail(details, SPREAD_ITEMS_AFTER));
    remember_spread(vm, site, target->structure, plan);
    return plan;
}

// For a source with too many keys to plan for.
static bool spread_large_record(Vm *vm, Object *target, const Object *source)
{
    if (object_try_to_copy_properties(vm, target, source))
        return true;
    const Structure *structure = source->structure;
    object_make_dictionary(vm, target, MIN(structure->property_count, MAX_SHARED_PROPERTIES));
    for (uint32_t index = 0; index < structure->property_count; index++) {
        const Property *property = structure_property(structure, index);
        if (!(property->attributes & PROPERTY_ENUMERABLE) || key_is_private(property->key))
            continue;
        Value value = *object_slot(source, property->offset);
        if (structure_find(target->structure, property->key)
            || !dictionary_try_to_add(vm, target, property->key, value))
            TRY(create_data_property(vm, target, property->key, value));
    }
    return true;
}

static uint32_t live_property_count(const Structure *structure)
{
    return structure->property_count ? structure->property_count - structure->table->deleted_count
                                     : 0;
}

// ECMA-262 #sec-copydataproperties
Value runtime_copy_data_properties(Vm *vm, const Value *values, uint32_t count)
{
    Object *target = value_as_object(values[0]);
    const CopyPlan *plan = NULL;
    if (is_spread_in_literal(values, count))
        plan = plan_spread(vm, target, values[1], values[--count]);
    else if (value_is_object(values[1]))
        plan = copy_plan_for_objects(
            vm, target, value_as_object(values[1]), COPY_BY_DEFINING, values + 2, count - 2);
    if (plan)
        copy_plan_run(vm, plan, target, value_as_object(values[1]));
    if (plan || !value_is_cell(values[1]))
        return VALUE_UNDEFINED;
    Object *source = TRY(to_object(vm, values[1]));
    if (count == 2 && live_property_count(source->structure) > MAX_PLANNED_PROPERTIES
        && object_is_plain_record(source))
        return spread_large_record(vm, target, source) ? VALUE_UNDEFINED : VALUE_THROWN;
    PropertyWalk walk
        = { .visit = copy_data_property, .context = target, .includes_symbols = true };
    if (count > 2)
        walk.excluded = TRY(property_table_copy(vm, NULL, 0, count - 2));
    for (uint32_t index = 2; index < count; index++) {
        PropertyKey key = TRY(to_property_key(vm, values[index]));
        if (!property_table_find(walk.excluded, walk.excluded->count, key))
            property_table_append(vm, walk.excluded, (Property) { .key = key });
    }
    TRY(walk_enumerable_properties(vm, source, &walk));
    return VALUE_UNDEFINED;
}

// The usual case, of a new name on a small literal. Returns false otherwise, having done nothing.
static bool try_to_add_accessor(
    Vm *vm, Object *object, PropertyKey key, Value method, NamePrefix prefix, uint8_t attributes)
{
    const Structure *structure = object->structure;
    if (!structure_is_shared_and_ordinary(structure) || key_is_index(key)
        || (structure->flags & STRUCTURE_NOT_EXTENSIBLE)
        || structure->property_count >= MAX_SHARED_COMPUTED_PROPERTIES
        || structure_find(structure, key))
        return false;
    Accessor *accessor = accessor_create(vm, prefix == PREFIX_GET ? method : VALUE_UNDEFINED,
        prefix == PREFIX_SET ? method : VALUE_UNDEFINED);
    return object_add_property(
        vm, object, key, value_from_cell(accessor), attributes | PROPERTY_ACCESSOR);
}

// ECMA-262 #sec-runtime-semantics-methoddefinitionevaluation
Value runtime_define_method(Vm *vm, const Value *values, uint32_t count)
{
    PropertyKey key = TRY(to_property_key(vm, values[1]));
    Value method = values[2];
    MethodFlags flags = (MethodFlags)value_as_number(values[3]);
    uint8_t attributes
        = PROPERTY_CONFIGURABLE | (flags & METHOD_ENUMERABLE ? PROPERTY_ENUMERABLE : 0);
    NamePrefix prefix = flags & METHOD_GETTER ? PREFIX_GET
        : flags & METHOD_SETTER               ? PREFIX_SET
                                              : PREFIX_NONE;
    TRY(closure_set_name(
        vm, value_as_function(method), key, prefix, count > 4 ? values[4] : VALUE_UNDEFINED));
    Object *object = value_as_object(values[0]);
    if (prefix && try_to_add_accessor(vm, object, key, method, prefix, attributes))
        return VALUE_UNDEFINED;
    PropertyDescriptor descriptor = data_descriptor(method, attributes | PROPERTY_WRITABLE);
    if (prefix)
        descriptor = prefix == PREFIX_GET ? accessor_descriptor(method, VALUE_EMPTY, attributes)
                                          : accessor_descriptor(VALUE_EMPTY, method, attributes);
    TRY(define_property_or_throw(vm, object, key, &descriptor));
    return VALUE_UNDEFINED;
}

// What the instances' prototype inherits from: an object or null.
static Value class_parent_prototype(Vm *vm, Value heritage)
{
    if (!heritage)
        return value_from_cell(INTRINSIC(object_prototype));
    if (heritage == VALUE_NULL)
        return VALUE_NULL;
    if (!value_is_constructor(heritage))
        THROW(TYPE, "A class cannot extend %V, which is not a constructor or null", heritage);
    Value parent = TRY(object_get(vm, value_as_object(heritage), KEY(prototype)));
    if (parent != VALUE_NULL && !value_is_object(parent))
        THROW(TYPE, "The superclass's prototype is %V, not an object or null", parent);
    return parent;
}

// ECMA-262 #sec-runtime-semantics-classdefinitionevaluation
Value runtime_new_class(Vm *vm, const Value *values, uint32_t count)
{
    Function *constructor = value_as_function(values[0]);
    Value heritage = values[1];
    Value parent = TRY(class_parent_prototype(vm, heritage));
    Object *prototype = object_create(vm, parent == VALUE_NULL ? NULL : value_as_object(parent));
    closure_become_class(vm, constructor, prototype);
    if (heritage && heritage != VALUE_NULL)
        object_replace_prototype(vm, &constructor->object, value_as_object(heritage));
    TRY(object_put_direct(vm, prototype, KEY(constructor), values[0], PROPERTY_HIDDEN));
    return value_from_cell(prototype);
}

// The standard has left the constructor by now, so the error belongs to its caller's realm.
Value runtime_throw_bad_construct_result(Vm *vm, const Value *values, uint32_t count)
{
    Frame *frame = vm->top_frame;
    vm->top_frame = frame_caller(vm, frame);
    if (values[0] == VALUE_UNDEFINED)
        throw_error(
            vm, ERROR_REFERENCE, "A derived constructor must call 'super()' before it returns");
    else
        throw_error(vm, ERROR_TYPE,
            "A derived constructor can return only an object or undefined, not %V", values[0]);
    vm->top_frame = frame;
    return VALUE_THROWN;
}

Value runtime_new_private_name(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_cell(symbol_create(vm, value_as_string(values[0]), SYMBOL_PRIVATE));
}

Value runtime_has_private(Vm *vm, const Value *values, uint32_t count)
{
    Symbol *name = value_as_symbol(values[1]);
    if (!value_is_object(values[0]))
        THROW(TYPE, "Cannot look for a private name in %V, which is not an object", values[0]);
    return value_from_boolean(probe_has_private(value_as_object(values[0]), name));
}

Value runtime_get_super_by_value(Vm *vm, const Value *values, uint32_t count)
{
    if (values[0] == VALUE_NULL)
        THROW(TYPE, "Cannot read property %V of super, which is null", values[1]);
    PropertyKey key = TRY(to_property_key(vm, values[1]));
    return object_get_with_receiver(vm, value_as_object(values[0]), key, values[2]);
}

Value runtime_put_super(Vm *vm, const Value *values, uint32_t count)
{
    if (values[0] == VALUE_NULL)
        THROW(TYPE, "Cannot set property %V of super, which is null", values[1]);
    PropertyKey key = TRY(to_property_key(vm, values[1]));
    if (!TRY(object_set(vm, value_as_object(values[0]), key, values[2], values[3]))
        && to_boolean(values[4]))
        THROW(TYPE, "Cannot set property '%K' through super", key);
    return VALUE_UNDEFINED;
}
