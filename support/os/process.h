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
