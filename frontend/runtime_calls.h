// Operations too rare for an opcode of their own, which call_runtime reaches by number.
#pragma once

#include <stdbool.h>

// A row gives a name and its arguments. Unless it says otherwise, the result is undefined. A "key"
// has been through to_key, and a "name" is a string. A built-in script calls a row as $name(...).
// clang-format off
#define FOR_EACH_RUNTIME_CALL(X) \
    X(throw_type_error)       /* message */ \
    X(throw_range_error)      /* message */ \
    X(throw_reference_error)  /* message */ \
    X(throw_syntax_error)     /* message */ \
    X(to_object)              /* value -> object */ \
    X(require_coercible)      /* value: throws that a nullish value cannot be destructured */ \
    X(require_iterator_result) /* value: throws unless it is an object */ \
    X(get_global_this)        /* -> the realm's global this */ \
    X(get_template)           /* list of cooked strings (or undefined), list of raw ones -> the site's template object */ \
    /* Declarations. The lists hold names. */ \
    X(declare_globals)        /* vars, functions, lets, consts, block functions, is eval: checks, then creates all but functions; skips block functions that would clash */ \
    X(define_global_function) /* name, function, is eval */ \
    X(initialize_global)      /* name, value: ends the dead zone of a global let, const or class */ \
    X(put_global_block_function) /* name, function: assigns the var, unless a global lexical has that name */ \
    X(has_global)             /* name -> whether it resolves */ \
    X(delete_global)          /* name -> boolean */ \
    /* Dynamic scopes: a `with` object, or the hidden object that holds a sloppy eval's vars. */ \
    X(new_variable_object)    /* -> an object with no prototype */ \
    X(declare_variable)       /* variable object, name: adds it as undefined if absent */ \
    X(has_with_binding)       /* object, name -> boolean, heeding Symbol.unscopables */ \
    X(get_with_binding)       /* object, name, is strict -> GetBindingValue */ \
    X(put_with_binding)       /* object, name, value, is strict: SetMutableBinding */ \
    X(direct_eval)            /* source, scope, index into Bytecode.eval_sites -> result; passes on FRAME_THIS */ \
    /* Literals and classes. */ \
    X(set_function_name)      /* function, key: for computed keys; leaves a class's own static `name` alone */ \
    X(set_literal_prototype)  /* object, value: __proto__: value */ \
    X(copy_data_properties)   /* target, source, excluded keys...: spread and rest */ \
    X(define_method)          /* object, key, function, MethodFlags: also names the function after the key */ \
    X(new_class)              /* constructor, heritage (empty if none) -> the prototype, wired to both */ \
    X(throw_bad_construct_result) /* what a derived constructor returned: a primitive, or undefined before super() */ \
    X(new_private_name)       /* description, with its # -> private name */ \
    X(has_private)            /* value, private name -> boolean; throws unless value is an object */ \
    X(get_super_by_value)     /* base, key (not yet converted), receiver -> value; throws if base is null */ \
    X(put_super)              /* base, key (not yet converted), value, receiver, is strict */ \
    /* Real iterators, for yield* and for await. */ \
    X(get_iterator)           /* iterable -> its iterator object; `next` is not read */ \
    X(get_async_iterator)     /* iterable -> likewise, wrapping a synchronous one if need be */ \
    X(get_method)             /* value, name -> GetMethod */ \
    X(begin_delegation)       /* generator, iterator, next -> whether resuming the generator will run the iterator to its end */ \
    X(async_resolve)          /* coroutine, value -> the async function's promise */ \
    X(async_reject)           /* coroutine, reason -> the async function's promise */ \
    /* using. */ \
    X(get_dispose_method)     /* value (not nullish), is async -> GetDisposeMethod; throws if none */ \
    X(new_suppressed_error)   /* error, suppressed -> SuppressedError */ \
    /* Modules. */ \
    X(import)                 /* specifier, options -> promise */ \
    X(get_import_meta)        /* -> object */ \
    /* For the optimizer's continuations alone. */ \
    X(finish_has_trap)        /* target, key, the trap's answer -> boolean, once it has been checked */ \
    X(finish_get_trap)        /* target, key, the trap's answer -> that, likewise */ \
    X(finish_set_trap)        /* target, key, the trap's answer, value, proxy, is strict: likewise, and throws a refusal */ \
    X(resume_generator)       /* generator that is suspended and has no yield*, value -> what it yields or returns */ \
    X(end_generator_step)     /* that generator -> whether it is done, having finished it if it did not yield */ \
    X(new_iterator_result)    /* value, is done -> object */ \
    /* For built-in scripts alone. */ \
    X(to_length)              /* value -> number */ \
    X(to_integer)             /* value -> ToIntegerOrInfinity */ \
    X(is_constructor)         /* value -> boolean */ \
    X(is_array)               /* value -> boolean */ \
    X(require_callable)       /* value: throws unless it is a function */ \
    X(require_constructor)    /* value: throws unless it is a constructor */ \
    X(list_from_array_like)   /* value -> CreateListFromArrayLike, as a new array */ \
    X(iterator_symbol)        /* is async -> Symbol.asyncIterator or Symbol.iterator */ \
    X(skip_holes)             /* object, absent index, end -> the last index, short of the end, known to be in that run of holes */ \
    X(append_present)         /* target, length, array -> the new length, once the array's elements are defined on the target */ \
    X(array_from_iterable)    /* constructor, items, mapper, this -> Array.from's result, or a number for what is left to do */ \
    X(lacks_elements)         /* object -> true only if reading any index gives undefined, and runs nothing */ \
    X(construct_array)        /* constructor, length -> an empty array-like, as Array.from makes */ \
    X(to_property_key)        /* value -> a string or a symbol */ \
    X(open_cursor)            /* value, is set -> a cursor at the start of that Set or Map */ \
    X(next_map_key)           /* cursor -> the next key, or at the end the cursor itself */ \
    X(next_set_key)           /* likewise */ \
    X(latest_value)           /* cursor of a Map -> the value under the key that it has just given */ \
    X(new_map)                /* -> an empty Map */ \
    X(map_group)              /* map, key -> the array under that key, which is added if absent */ \
    X(validate_typed_array)   /* value -> its length */ \
    X(typed_array_species_create) /* typed array, length -> typed array */ \
    X(array_species_create)   /* original, length -> object */
// clang-format on

#define AS_ENUM(name) RUNTIME_##name,
typedef enum RuntimeCall { FOR_EACH_RUNTIME_CALL(AS_ENUM) RUNTIME_CALL_COUNT } RuntimeCall;
#undef AS_ENUM

static inline bool runtime_call_always_throws(RuntimeCall call)
{
    return call == RUNTIME_throw_type_error || call == RUNTIME_throw_range_error
        || call == RUNTIME_throw_reference_error || call == RUNTIME_throw_syntax_error;
}

typedef enum MethodFlags {
    METHOD_ENUMERABLE = 1,
    METHOD_GETTER = 2,
    METHOD_SETTER = 4,
} MethodFlags;
