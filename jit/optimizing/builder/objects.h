// What the lowerings of properties, literals and imports share.
#pragma once

#include "jit/optimizing/builder/builder.h"

// variables.c

Node *load_export(Builder *b, ExportPlace place);

// properties.c

Node *property_owner(Builder *b, Node *object, PropertyOffset offset);
Field property_field(PropertyKey key, PropertyOffset offset);
void change_structure(Builder *b, Node *object, const Structure *from, const Structure *to);
// For an ordinary object of that structure.
void guard_no_elements(Builder *b, Node *object, const Structure *structure);
// NO_KEY unless the node is a constant atom or symbol.
PropertyKey constant_name(const Node *key);
// Returns false unless the structure alone tells where the key's value is, or that there is none.
bool describe_data_read(Builder *b, const Structure *structure, PropertyKey key, CacheEntry *entry);
// For such an entry, and an object that has its structure.
Node *read_data_entry(Builder *b, Node *object, PropertyKey key, const CacheEntry *entry);
// The answer of `in`, for a constant name and a known structure. Otherwise NULL.
Node *has_by_structure(Builder *b, Node *base, const Node *key);

// positions.c

// For a megamorphic site. It reads, or stores unless `stored` is NULL, and jumps to `done`; or else
// goes on. Returns false, having done nothing, if the site has no usual position.
bool try_usual_position(
    Builder *b, const PropertyCache *cache, Node *base, Node *stored, Join *done);

// constant_objects.c

// For a computed key that has picked one of a few functions from a constant object. The result is
// a choice of constants, which a call can inline. Returns false, having done nothing, otherwise.
bool try_dispatch_table(Builder *b, const Instruction *pc);

// object_functions.c. These return NULL or false if they cannot lower the call.

Node *try_object_function(Builder *b, const Call *call);
// As Reflect.get or Reflect.has, as far as that runs no script. It never returns NULL.
Node *reflect_read(Builder *b, Node *base, Node *key, bool is_has);
void lower_get_dispose_method(Builder *b, const Instruction *pc);
// For the runtime calls that Reflect.construct makes.
bool try_reflect_runtime_call(Builder *b, const Instruction *pc);

// elements.c. These search the megamorphic table in line for an own data property. They jump to
// `done` once they have found it, and otherwise go on.

void try_megamorphic_get(Builder *b, Node *base, Node *key, Join *done);
void try_megamorphic_has_own(Builder *b, Node *base, Node *key, Join *done);
// Likewise for an inherited object that never changes.
void try_megamorphic_method(Builder *b, Node *base, Node *key, Join *done);

// For try_object_function. The first is in forwarding.c, and the second in coroutines.c.

Node *try_bind(Builder *b, const Call *call, int32_t unused_variant);
Node *try_promise_then(Builder *b, const Call *call, int32_t unused_variant);
Node *try_promise_catch(Builder *b, const Call *call, int32_t unused_variant);
Node *try_promise_resolve(Builder *b, const Call *call, int32_t unused_variant);

// allocation.c

void lower_copy_data_properties(Builder *b, const Instruction *pc);
