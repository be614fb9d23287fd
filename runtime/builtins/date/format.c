// Writes time values as text.
#include "runtime/builtins/date/date.h"

#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/time_zone.h"
#include "support/bytes.h"
#include "support/number_digits.h"
#include "support/os/memory.h"

#include <stdlib.h>

#define MAX_ZONE_NAME_LENGTH 32

static ALWAYS_INLINE char *write_number(char *output, int32_t number, int width)
{
    if (width == 2 && number < 100)
        return bytes_append(output, digit_pairs + number * 2, 2);
    uint32_t count = MAX((uint32_t)width, digits_count((uint32_t)number));
    digits_write_padded((uint32_t)number, output, count);
    return output + count;
}

static char *write_year(char *output, int32_t year, int width, bool needs_sign)
{
    if (year < 0 || needs_sign)
        *output++ = year < 0 ? '-' : '+';
    return write_number(output, abs(year), width);
}

// The directives resemble strftime's, which cannot be used because it follows the locale.
static char *write_pattern(char *output, const char *pattern, const int32_t *fields)
{
    for (; *pattern; pattern++) {
        if (*pattern != '%') {
            *output++ = *pattern;
            continue;
        }
        int32_t year = fields[FIELD_YEAR], hour = fields[FIELD_HOUR];
        bool is_extended = year < 0 || year > 9999;
        // clang-format off
        switch (*++pattern) {
        case 'a': output = bytes_append(output, weekday_names[fields[FIELD_WEEKDAY]], 3); break;
        case 'b': output = bytes_append(output, month_names[fields[FIELD_MONTH]], 3); break;
        case 'Y': output = write_year(output, year, 4, false); break;
        case 'E': output = write_year(output, year, is_extended ? 6 : 4, is_extended); break;
        case 'm': output = write_number(output, fields[FIELD_MONTH] + 1, 2); break;
        case 'n': output = write_number(output, fields[FIELD_MONTH] + 1, 1); break;
        case 'd': output = write_number(output, fields[FIELD_DAY], 2); break;
        case 'e': output = write_number(output, fields[FIELD_DAY], 1); break;
        case 'H': output = write_number(output, hour, 2); break;
        case 'l': output = write_number(output, (hour + 11) % 12 + 1, 1); break;
        case 'p': output = bytes_append(output, hour < 12 ? "AM" : "PM", 2); break;
        case 'M': output = write_number(output, fields[FIELD_MINUTE], 2); break;
        case 'S': output = write_number(output, fields[FIELD_SECOND], 2); break;
        case 'L': output = write_number(output, fields[FIELD_MILLISECOND], 3); break;
        default: UNREACHABLE();
        }
        // clang-format on
    }
    return output;
}

static const char *pattern_of(DateFormat format)
{
    switch ((int)format) {
    case FORMAT_DATE:
        return "%a %b %d %Y";
    case FORMAT_TIME:
        return "%H:%M:%S GMT";
    case FORMAT_DATE | FORMAT_TIME:
        return "%a %b %d %Y %H:%M:%S GMT";
    case FORMAT_LOCALE | FORMAT_DATE:
        return "%n/%e/%Y";
    case FORMAT_LOCALE | FORMAT_TIME:
        return "%l:%M:%S %p";
    case FORMAT_LOCALE | FORMAT_DATE | FORMAT_TIME:
        return "%n/%e/%Y, %l:%M:%S %p";
    case FORMAT_UTC:
        return "%a, %d %b %Y %H:%M:%S GMT";
    default:
        return "%E-%m-%dT%H:%M:%S.%LZ";
    }
}

// ECMA-262 #sec-timezoneestring
static char *write_zone(char *output, int32_t offset, const char *name)
{
    int32_t minutes = abs(offset) / MS_PER_MINUTE;
    *output++ = offset < 0 ? '-' : '+';
    output = write_number(output, minutes / 60 * 100 + minutes % 60, 4);
    if (!name || !*name)
        return output;
    output = bytes_append(
        bytes_append_string(output, " ("), name, memory_string_length(name, MAX_ZONE_NAME_LENGTH));
    return bytes_append_string(output, ")");
}

String *date_format(Vm *vm, double time, DateFormat format)
{
    if (__builtin_isnan(time))
        return string_from_ascii(vm, "Invalid Date");
    bool shows_zone = (format & (FORMAT_TIME | FORMAT_LOCALE)) == FORMAT_TIME;
    NamedOffset zone = { 0, "" };
    if (shows_zone)
        zone = time_zone_named_offset(vm, time);
    else if (!(format & (FORMAT_UTC | FORMAT_ISO)))
        zone.offset = time_zone_offset(vm, time);
    DateParts parts;
    time_split(time + zone.offset, &parts);
    char buffer[48 + MAX_ZONE_NAME_LENGTH];
    char *end = write_pattern(buffer, pattern_of(format), parts.fields);
    if (shows_zone)
        end = write_zone(end, zone.offset, zone.abbreviation);
    return string_from_text(vm, text_from_latin1(buffer, (uint32_t)(end - buffer)));
}
