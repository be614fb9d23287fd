// Character widths from the C library's UTF-8 locale.
#include "support/os/terminal.h"

#include "support/os/threads.h"

#include <locale.h>
#include <wchar.h>

static locale_t utf8_locale;

static void load_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

int terminal_character_width(uint32_t code_point)
{
    static Once once;
    once_run(&once, load_utf8_locale);
    locale_t previous = uselocale(utf8_locale);
    int columns = wcwidth((wchar_t)code_point);
    uselocale(previous);
    return columns;
}
