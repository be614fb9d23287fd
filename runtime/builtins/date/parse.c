// Reads dates: the standard's ISO format, and then the looser forms that the web relies on.
#include "runtime/builtins/date/date.h"

#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/time_zone.h"
#include "support/unicode.h"

#include <math.h>

typedef struct Numeral {
    int32_t value;
    uint32_t digit_count;
} Numeral;

typedef struct DateReader {
    Text text;
    uint32_t index;
    double fields[SETTABLE_FIELD_COUNT];
    int32_t offset_minutes;
    bool has_zone, has_numeric_zone, has_time, has_month_name;
    // A loose date's numbers, whose meaning is known only once all have been seen.
    Numeral numerals[3];
    uint32_t numeral_count;
} DateReader;

static uint32_t peek(const DateReader *reader, uint32_t ahead)
{
    uint32_t index = reader->index + ahead;
    return index < reader->text.length ? text_at(reader->text, index) : 0;
}

static bool accept(DateReader *reader, uint32_t character)
{
    bool is_there = peek(reader, 0) == character;
    reader->index += is_there;
    return is_there;
}

static bool is_digit(uint32_t character)
{
    return character - '0' < 10;
}

static bool is_letter(uint32_t character)
{
    return (character | 0x20) - 'a' < 26;
}

// Returns 1, -1, or 0 if there is no sign.
static int read_sign(DateReader *reader)
{
    return accept(reader, '+') ? 1 : -accept(reader, '-');
}

// A value too large for any field stops growing.
static Numeral read_numeral(DateReader *reader)
{
    Numeral numeral = { 0 };
    for (; is_digit(peek(reader, 0)); reader->index++, numeral.digit_count++)
        numeral.value = MIN(numeral.value, 10000000) * 10 + (int32_t)(peek(reader, 0) - '0');
    return numeral;
}

static bool read_field(DateReader *reader, DateField field, uint32_t fewest, uint32_t most)
{
    Numeral numeral = read_numeral(reader);
    reader->fields[field] = numeral.value - (field == FIELD_MONTH);
    return numeral.digit_count >= fewest && numeral.digit_count <= most;
}

// Reads what follows the hour's colon.
static bool read_minutes_and_seconds(DateReader *reader, uint32_t fewest_digits)
{
    reader->has_time = true;
    if (!read_field(reader, FIELD_MINUTE, fewest_digits, 2))
        return false;
    if (!accept(reader, ':'))
        return true;
    if (!read_field(reader, FIELD_SECOND, fewest_digits, 2))
        return false;
    if (peek(reader, 0) == '.' && is_digit(peek(reader, 1))) {
        reader->index++;
        for (uint32_t place = 100; is_digit(peek(reader, 0)); place /= 10, reader->index++)
            reader->fields[FIELD_MILLISECOND] += (peek(reader, 0) - '0') * place;
    }
    return true;
}

// Reads "1", "01", "0130" or "01:30".
static bool read_offset(DateReader *reader, int sign)
{
    Numeral first = read_numeral(reader);
    int32_t hours = first.value, minutes = 0;
    if (first.digit_count > 2) {
        hours = first.value / 100;
        minutes = first.value % 100;
    } else if (accept(reader, ':')) {
        Numeral second = read_numeral(reader);
        minutes = second.digit_count == 2 ? second.value : 60;
    }
    reader->has_zone = reader->has_numeric_zone = true;
    reader->offset_minutes = sign * (hours * 60 + minutes);
    return first.digit_count && hours < 24 && minutes < 60;
}

// ECMA-262 #sec-date-time-string-format. Checks the shape, and leaves the ranges.
static bool read_iso_date(DateReader *reader)
{
    int sign = read_sign(reader);
    if (!read_field(reader, FIELD_YEAR, sign ? 6 : 4, sign ? 6 : 4))
        return false;
    if (sign < 0)
        reader->fields[FIELD_YEAR] = reader->fields[FIELD_YEAR] ? -reader->fields[FIELD_YEAR] : NAN;
    for (DateField field = FIELD_MONTH; field <= FIELD_DAY && accept(reader, '-'); field++) {
        if (!read_field(reader, field, 2, 2))
            return false;
    }
    if (accept(reader, 'T')) {
        if (!read_field(reader, FIELD_HOUR, 2, 2) || !accept(reader, ':')
            || !read_minutes_and_seconds(reader, 2))
            return false;
        reader->has_zone = accept(reader, 'Z');
        if (!reader->has_zone && (sign = read_sign(reader)) && !read_offset(reader, sign))
            return false;
    } else {
        reader->has_zone = true;
    }
    return reader->index == reader->text.length;
}

static const struct {
    char name[4];
    int8_t hours;
} zone_names[] = { { "z", 0 }, { "ut", 0 }, { "utc", 0 }, { "gmt", 0 }, { "edt", -4 },
    { "est", -5 }, { "cdt", -5 }, { "cst", -6 }, { "mdt", -6 }, { "mst", -7 }, { "pdt", -7 },
    { "pst", -8 } };

static bool apply_meridiem(DateReader *reader, bool is_afternoon)
{
    int32_t hour = (int32_t)reader->fields[FIELD_HOUR];
    reader->fields[FIELD_HOUR] = hour % 12 + (is_afternoon ? 12 : 0);
    return reader->has_time && hour <= 12;
}

static bool abbreviates(const char *word, const char *name)
{
    return word[0] == (name[0] | 0x20) && word[1] == name[1] && word[2] == name[2];
}

static bool read_word(DateReader *reader)
{
    char word[5] = { 0 };
    for (uint32_t length = 0; is_letter(peek(reader, 0)); reader->index++) {
        if (length < sizeof(word) - 1)
            word[length++] = (char)(peek(reader, 0) | 0x20);
    }
    for (uint32_t month = 0; month < COUNT_OF(month_names); month++) {
        if (abbreviates(word, month_names[month])) {
            reader->fields[FIELD_MONTH] = month;
            return reader->has_month_name = true;
        }
    }
    for (uint32_t i = 0; i < COUNT_OF(zone_names); i++) {
        if (!strcmp(word, zone_names[i].name)) {
            if (!reader->has_numeric_zone)
                reader->offset_minutes = zone_names[i].hours * 60;
            return reader->has_zone = true;
        }
    }
    if (!strcmp(word, "am") || !strcmp(word, "pm"))
        return apply_meridiem(reader, word[0] == 'p');
    if (!strcmp(word, "t"))
        return is_digit(peek(reader, 0)) && (peek(reader, 1) == ':' || peek(reader, 2) == ':');
    for (uint32_t day = 0; day < COUNT_OF(weekday_names); day++) {
        if (abbreviates(word, weekday_names[day]))
            return true;
    }
    // Other words may only introduce the date.
    return !reader->numeral_count && !reader->has_time && !is_digit(peek(reader, 0));
}

static bool read_number_or_time(DateReader *reader, int sign)
{
    Numeral numeral = read_numeral(reader);
    if (accept(reader, ':')) {
        reader->fields[FIELD_HOUR] = numeral.value;
        return !reader->has_time && read_minutes_and_seconds(reader, 1);
    }
    if (reader->numeral_count == COUNT_OF(reader->numerals))
        return false;
    numeral.value *= sign;
    reader->numerals[reader->numeral_count++] = numeral;
    return true;
}

// Before a number, a sign starts an offset, marks a year before zero, or just separates.
static bool read_signed(DateReader *reader)
{
    uint32_t before = reader->index ? text_at(reader->text, reader->index - 1) : 0;
    bool has_date = reader->numeral_count + reader->has_month_name == 3;
    bool follows_numeral = reader->numeral_count && !has_date && is_digit(before);
    int sign = read_sign(reader);
    if (!is_digit(peek(reader, 0)))
        return sign < 0;
    if ((reader->has_time || reader->has_zone) && !reader->has_numeric_zone && !follows_numeral)
        return read_offset(reader, sign);
    bool is_year_sign = (before == ' ' || before == '/') && reader->numeral_count;
    return before && sign < 0 && read_number_or_time(reader, is_year_sign ? -1 : 1);
}

static void skip_comment(DateReader *reader)
{
    for (uint32_t depth = 1; depth && reader->index < reader->text.length; reader->index++)
        depth += (peek(reader, 0) == '(') - (peek(reader, 0) == ')');
}

// The year is first if it cannot be a day, and otherwise last. The month precedes the day.
static bool assign_numerals(DateReader *reader)
{
    const Numeral *next = reader->numerals;
    uint32_t count = reader->numeral_count;
    if (!count)
        return false;
    bool is_year_first = next->digit_count > 2 || next->value > 31;
    if (!is_year_first && count + reader->has_month_name < 3)
        return false;
    Numeral year = is_year_first ? *next++ : next[count - 1];
    count--;
    if (year.digit_count <= 2 && year.value >= 0)
        year.value += year.value < 50 ? 2000 : 1900;
    reader->fields[FIELD_YEAR] = year.value;
    if (!reader->has_month_name && count) {
        reader->fields[FIELD_MONTH] = next++->value - 1;
        count--;
    }
    if (count)
        reader->fields[FIELD_DAY] = next->value;
    return count <= 1;
}

static bool read_loose_date(DateReader *reader)
{
    while (reader->index < reader->text.length) {
        uint32_t character = peek(reader, 0);
        bool is_valid = true;
        if (is_digit(character)) {
            is_valid = read_number_or_time(reader, 1);
        } else if (is_letter(character)) {
            is_valid = read_word(reader);
        } else if (character == '+' || character == '-') {
            is_valid = read_signed(reader);
        } else if (accept(reader, '(')) {
            skip_comment(reader);
        } else {
            is_valid = character == ',' || character == '/' || character == '.'
                || is_space_or_line_terminator(character);
            reader->index++;
        }
        if (!is_valid)
            return false;
    }
    return assign_numerals(reader);
}

static bool fields_are_in_range(const double *fields)
{
    bool is_on_the_hour
        = !fields[FIELD_MINUTE] && !fields[FIELD_SECOND] && !fields[FIELD_MILLISECOND];
    return fields[FIELD_MONTH] >= 0 && fields[FIELD_MONTH] < 12 && fields[FIELD_DAY] >= 1
        && fields[FIELD_DAY] <= 31 && fields[FIELD_HOUR] < 24 + is_on_the_hour
        && fields[FIELD_MINUTE] < 60 && fields[FIELD_SECOND] < 60;
}

double date_parse(Vm *vm, Text text)
{
    const DateReader start = { .text = text, .fields[FIELD_DAY] = 1 };
    DateReader reader = start;
    if (!read_iso_date(&reader)) {
        reader = start;
        if (!read_loose_date(&reader))
            return NAN;
    }
    if (!fields_are_in_range(reader.fields))
        return NAN;
    double time = time_from_fields(reader.fields);
    return time_clip(reader.has_zone ? time - reader.offset_minutes * MS_PER_MINUTE
                                     : time_zone_to_utc(vm, time));
}
