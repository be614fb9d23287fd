// Arithmetic on time values, in the proleptic Gregorian calendar.
//
// Years here begin in March, which puts each leap day last, and count from a 400-year cycle so far
// back that every quotient is of positive numbers.
#include "runtime/builtins/date/calendar.h"

#include <math.h>

#define DAYS_PER_CYCLE 146097
#define CYCLES_BEFORE_YEAR_ZERO 2500
#define YEAR_BIAS (CYCLES_BEFORE_YEAR_ZERO * 400)
#define DAY_BIAS (CYCLES_BEFORE_YEAR_ZERO * DAYS_PER_CYCLE + 719468)

const char month_names[12][10] = { "January", "February", "March", "April", "May", "June", "July",
    "August", "September", "October", "November", "December" };
const char weekday_names[7][10]
    = { "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday" };

// From March, the lengths repeat every five months, which hold 153 days.
static uint32_t days_before_month(uint32_t month)
{
    return (153 * month + 2) / 5;
}

void time_split(double time, DateParts *parts)
{
    uint64_t biased = (uint64_t)((int64_t)time + (int64_t)DAY_BIAS * MS_PER_DAY);
    uint32_t days = (uint32_t)(biased / MS_PER_DAY), within_day = (uint32_t)(biased % MS_PER_DAY);
    // In quarter days, a century is a cycle's length and a year is 1461.
    uint32_t century = (4 * days + 3) / DAYS_PER_CYCLE;
    uint32_t within_century = (4 * days + 3) % DAYS_PER_CYCLE | 3;
    uint32_t year = century * 100 + within_century / 1461, day = within_century % 1461 / 4;
    uint32_t month = (5 * day + 2) / 153;
    *parts = (DateParts) { {
        [FIELD_YEAR] = (int32_t)year - YEAR_BIAS + (month >= 10),
        [FIELD_MONTH] = (month + 2) % 12,
        [FIELD_DAY] = day - days_before_month(month) + 1,
        [FIELD_HOUR] = within_day / 3600000,
        [FIELD_MINUTE] = within_day / MS_PER_MINUTE % 60,
        [FIELD_SECOND] = within_day / 1000 % 60,
        [FIELD_MILLISECOND] = within_day % 1000,
        [FIELD_WEEKDAY] = (days + 3) % 7,
    } };
}

static double first_day_of_month(double year, double month)
{
    double months = (year + YEAR_BIAS) * 12 + month - 2;
    if (!(months >= 0 && months <= 2 * YEAR_BIAS * 12))
        return NAN;
    uint32_t years = (uint32_t)months / 12;
    uint32_t days = years * 365 + years / 4 - years / 100 + years / 400;
    return (double)(days + days_before_month((uint32_t)months % 12)) - DAY_BIAS;
}

// As trunc, but for the sign of zero. Not every CPU has an instruction for that.
static ALWAYS_INLINE double whole(double field)
{
    return LIKELY(fabs(field) < INT32_MAX) ? (int32_t)field : trunc(field);
}

double time_from_fields(const double fields[SETTABLE_FIELD_COUNT])
{
    double day = first_day_of_month(whole(fields[FIELD_YEAR]), whole(fields[FIELD_MONTH]))
        + whole(fields[FIELD_DAY]) - 1;
    double within_day = whole(fields[FIELD_HOUR]) * 3600000
        + whole(fields[FIELD_MINUTE]) * MS_PER_MINUTE + whole(fields[FIELD_SECOND]) * 1000
        + whole(fields[FIELD_MILLISECOND]);
    double time = day * MS_PER_DAY + within_day;
    return isfinite(time) ? time : NAN;
}

double time_clip(double time)
{
    return fabs(time) <= MAX_TIME_VALUE ? (double)(int64_t)time : NAN;
}

double make_full_year(double year)
{
    return year > -1 && year < 100 ? 1900 + trunc(year) : year;
}
