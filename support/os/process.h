// The process that the engine runs in.
#pragma once

#include <stdint.h>

// Never zero. A forked child has another, and by that can tell that its parent's threads are gone.
uint32_t process_id(void);

// "NAME=value" strings, and then NULL. They last until the host changes a variable.
char *const *process_environment(void);

// One lock that every copy of the engine in the process shares. It needs no setting up.
void process_lock(void);
void process_unlock(void);

// `before` runs in a thread that is about to fork, and one of the others after it has.
void process_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));
