// Makes code that another thread wrote visible to instruction fetch.
#pragma once

// Call it after synchronising with the writer, who has called `instruction_cache_flush`, and before
// running the code.
void instruction_cache_synchronize(void);
