// Collects a DebugInfo while a function is generated. Without a request for one, all do nothing.
#pragma once

#include "frontend/debug_info.h"
#include "frontend/generator/emitter.h"
#include "frontend/scopes/scopes.h"

VariableRole variable_role(Text name, VariableKind);

void notes_start(Emitter *);
void notes_finish(Emitter *);

// Call these through NOTE.
#define NOTE(out, what, ...) (UNLIKELY((out)->notes) ? notes_##what(out, ##__VA_ARGS__) : (void)0)

// The next instruction starts the statement or clause at this position, unless it turns out to have
// no code of its own.
void notes_location(Emitter *, uint32_t position);
// The next instruction is reached from elsewhere, so it starts no statement that came before.
void notes_entry(Emitter *);
// Marks the instructions from this word offset on.
void notes_mark_since(Emitter *, uint32_t start, uint8_t mark);

// A scope opens once its object, if it has one, is in its register.
void notes_open_scope(Emitter *, const Scope *);
// From here on the variable's register holds its value, for as long as the scope `until` lasts.
void notes_ready(Emitter *, const Variable *, const Scope *until);
// Does nothing unless it is the innermost open one.
void notes_close_scope(Emitter *, const Scope *);
void notes_close_all_scopes(Emitter *);
