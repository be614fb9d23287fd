// How much room text takes on a terminal.
#include "support/columns.h"

#include "support/os/terminal.h"

uint32_t code_point_columns(uint32_t code_point)
{
    enum { FIRST_COMBINING_MARK = 0x300 };
    if (code_point < FIRST_COMBINING_MARK)
        return 1;
    int columns = terminal_character_width(code_point);
    return columns < 0 ? 1 : (uint32_t)columns;
}
