// A program under construction, shared by the compiler and the optimizer.
#pragma once

#include "frontend/regexp/character_set.h"
#include "runtime/regexp/program.h"
#include "support/vector.h"

typedef struct RegExpBuilder {
    RegExpProgram *header; // Has no code yet.
    VECTOR(uint32_t) code;
    VECTOR(uint32_t) data;
    uint32_t recent_data[64]; // Offsets by hash, so that equal sets and guards are stored once.
    const char *error; // Once this is set, results are meaningless but harmless.
} RegExpBuilder;

// Appends an instruction and returns its target.
#define regexp_emit(builder, name, ...) \
    regexp_builder_add_code(builder, \
        (uint32_t[REGEXP_LENGTH_##name]) { REGEXP_OP_##name, ##__VA_ARGS__ }, \
        REGEXP_LENGTH_##name)

uint32_t regexp_builder_add_code(RegExpBuilder *builder, const uint32_t *words, uint32_t count);
void regexp_builder_patch(RegExpBuilder *builder, uint32_t offset, uint32_t word);

// Appends zeroed data. The pointer is NULL on failure, and valid until more data is added.
void *regexp_builder_add_data(RegExpBuilder *builder, size_t size, uint32_t *offset);

// These return offsets into the data.
uint32_t regexp_builder_add_set(RegExpBuilder *builder, CharacterSet set);
uint32_t regexp_builder_add_guard(RegExpBuilder *builder, const RegExpGuard *guard);

// Releases the builder. Returns the program, from malloc, or NULL with `error` set.
RegExpProgram *regexp_builder_finish(RegExpBuilder *builder);
