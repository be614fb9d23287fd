// Compiler hints and the few macros that every folder uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define COLD __attribute__((cold, noinline))
#define NO_ADDRESS_SANITIZER __attribute__((no_sanitize_address))
#define FALLTHROUGH __attribute__((fallthrough))
#define MUST_USE __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

// Both evaluate an argument twice.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define CONTAINER_OF(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))

// For the engine's own invariants, never for anything a script controls.
#ifdef NDEBUG
#define HAS_ASSERTIONS 0
#define ASSERT(condition) ((void)sizeof(!(condition)))
#define UNREACHABLE() __builtin_unreachable()
#else
#include <assert.h>
#define HAS_ASSERTIONS 1
#define ASSERT(condition) assert(condition)
#define UNREACHABLE() __builtin_trap()
#endif

// The alignment is a power of two.
static inline size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

// Stacks grow down on every supported CPU. The limit is the lowest address a recursion may reach.
static ALWAYS_INLINE bool stack_is_exhausted(uintptr_t limit)
{
    return (uintptr_t)__builtin_frame_address(0) < limit;
}
