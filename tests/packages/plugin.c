// A plugin that embeds the engine, for a program that knows nothing of it.
#include "evaluate.h"

int plugin_run(void)
{
    return evaluate(BUSY_SCRIPT);
}
