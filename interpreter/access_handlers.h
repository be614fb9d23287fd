// Handlers of variables, properties and iteration. This is part of the body of the dispatch loop.

// clang-format off
HANDLER(to_this) {
    if (UNLIKELY(!value_is_object(frame->this_value)))
        goto slow;
    NEXT(to_this);
}

HANDLER(check_defined) {
    if (UNLIKELY(!SOURCE(pc->a)))
        goto slow;
    NEXT(check_defined);
}

HANDLER(get_scope) PRODUCE(get_scope, value_from_cell(value_as_function(frame->callee)->scope));
HANDLER(get_scoped) PRODUCE(get_scoped, scope_above(value_as_cell(SOURCE(pc->b)), pc->c)->slots[pc->d]);

HANDLER(put_scoped) {
    HEAP_SET(scope_above(value_as_cell(SOURCE(pc->b)), pc->c)->slots[pc->d], SOURCE(pc->a));
    NEXT(put_scoped);
}

HANDLER(get_global) {
    const Value *location = CACHE(pc->b)->first.entry.location;
    if (UNLIKELY(!location))
        goto slow;
    PRODUCE(get_global, *location);
}

HANDLER(put_global) {
    Value *location = CACHE(pc->b)->first.entry.location;
    if (UNLIKELY(!location))
        goto slow;
    HEAP_SET(*location, SOURCE(pc->a));
    NEXT(put_global);
}

#define FIND_ENTRY(site) \
    Value base = SOURCE(pc->b); \
    Object *object = value_as_object(base); \
    const CacheEntry *found = LIKELY(value_is_cell(base)) ? cache_find(CACHE(site), object->structure) : NULL

HANDLER(get_length) {
    Value base = SOURCE(pc->b);
    const Array *array = value_as_cell(base);
    if (value_has_type(base, CELL_ARRAY) && array->elements.length <= INT32_MAX) {
        pc->profile |= ELEMENT_ARRAY;
        PRODUCE(get_length, value_from_int32((int32_t)array->elements.length));
    }
    if (!value_is_string(base))
        goto slow;
    pc->profile |= ELEMENT_STRING;
    PRODUCE(get_length, value_from_int32((int32_t)value_as_string(base)->length));
}

HANDLER(get_by_id) {
    if (UNLIKELY(CACHE(pc->c)->is_megamorphic)) {
        Value value = probe_get_named(vm, SOURCE(pc->b), key_as_atom(CACHE(pc->c)->key));
        if (!value)
            goto slow;
        PRODUCE(get_by_id, value);
    }
    FIND_ENTRY(pc->c);
    if (UNLIKELY(!found))
        goto slow;
    if (found->kind == CACHE_OWN) // The commonest, which needs no decoding.
        PRODUCE(get_by_id, cache_entry_read(found, object));
    if (UNLIKELY(cache_entry_is_accessor(found)))
        goto slow;
    PRODUCE(get_by_id, cache_entry_read(found, object));
}

HANDLER(put_by_id) HANDLER(define_by_id) {
    FIND_ENTRY(pc->c);
    if (UNLIKELY(!found || found->grows_overflow || !cache_entry_write(vm, found, object, SOURCE(pc->a))))
        goto slow;
    NEXT(put_by_id);
}

HANDLER(get_private) {
    FIND_ENTRY(pc->d);
    if (UNLIKELY(!found || CACHE(pc->d)->key.bits != SOURCE(pc->c)))
        goto slow;
    PRODUCE(get_private, cache_entry_read(found, object));
}

HANDLER(put_private) HANDLER(define_private) {
    FIND_ENTRY(pc->d);
    if (UNLIKELY(!found || found->grows_overflow || CACHE(pc->d)->key.bits != SOURCE(pc->c)))
        goto slow;
    cache_entry_write(vm, found, object, SOURCE(pc->a));
    NEXT(put_private);
}

// A negative index is past any capacity.
#define FIND_ELEMENT(base, key, is_suitable) \
    const Array *array = value_as_cell(base); \
    uint32_t index = (uint32_t)value_as_int32(key); \
    Value *element = value_is_int32(key) && value_is_cell(base) && (is_suitable) && index < array->elements.capacity ? &array->elements.values[index] : NULL

HANDLER(get_by_value) {
    Value base = SOURCE(pc->b), key = SOURCE(pc->c);
    FIND_ELEMENT(base, key, cell_type(array) == CELL_ARRAY);
    if (UNLIKELY(!element || !*element))
        goto slow;
    pc->profile |= ELEMENT_ARRAY;
    PRODUCE(get_by_value, *element);
}

HANDLER(put_by_value) {
    Value base = SOURCE(pc->b), key = SOURCE(pc->c);
    FIND_ELEMENT(base, key, array->object.structure->flags & STRUCTURE_PLAIN_ARRAY);
    if (UNLIKELY(!element || !*element))
        goto slow;
    pc->profile |= ELEMENT_ARRAY;
    element_write(vm, element, SOURCE(pc->a));
    NEXT(put_by_value);
}

HANDLER(jump_unless_closure) {
    bool is_closure = value_has_class(REGISTER(pc->b), &closure_class);
    pc->profile |= is_closure ? SAW_CLOSURE : SAW_NO_CLOSURE;
    BRANCH(jump_unless_closure, !is_closure);
}

HANDLER(skip_yield) {
    if (((const Generator *)value_as_cell(SOURCE(pc->d)))->sink)
        goto slow_jump;
    ADVANCE(pc->a);
}

HANDLER(iterator_next) {
    IteratorRecord *record = (IteratorRecord *)&REGISTER(pc->b);
    FIND_ELEMENT(record->iterator, record->next, cell_type(array) == CELL_ARRAY);
    if (!element || !*element)
        goto slow_jump;
    pc->profile |= STEPPED_ARRAY;
    record->next++;
    REGISTER(pc->c) = *element;
    NEXT(iterator_next);
}
// clang-format on
