// Keeps the heap usable in a forked child.
#pragma once

// Once.
void fork_handlers_install(void);
