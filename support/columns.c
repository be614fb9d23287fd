// How much room text takes on a terminal, whatever locale the host has chosen.
#include "support/columns.h"

#include <locale.h>
#include <pthread.h>
#include <wchar.h>

static locale_t utf8_locale;

static void load_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

uint32_t code_point_columns(uint32_t code_point)
{
    enum { FIRST_COMBINING_MARK = 0x300 };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (code_point < FIRST_COMBINING_MARK)
        return 1;
    pthread_once(&once, load_utf8_locale);
    locale_t previous = uselocale(utf8_locale);
    int columns = wcwidth((wchar_t)code_point);
    uselocale(previous);
    return columns < 0 ? 1 : (uint32_t)columns;
}
