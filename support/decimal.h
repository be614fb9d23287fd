// Measurements as text. printf's %f would follow the host's locale, and write a comma into JSON.
#pragma once

#include <stdio.h>

typedef struct Decimal {
    char text[32];
} Decimal;

// The number is not negative, and there is at least one place.
static inline Decimal decimal_from(double number, int places)
{
    unsigned long long scale = 1;
    for (int place = 0; place < places; place++)
        scale *= 10;
    unsigned long long scaled = (unsigned long long)__builtin_llround(number * (double)scale);
    Decimal decimal;
    snprintf(
        decimal.text, sizeof(decimal.text), "%llu.%0*llu", scaled / scale, places, scaled % scale);
    return decimal;
}

// For "%s". It lasts to the end of the full expression.
#define DECIMAL(number, places) (decimal_from(number, places).text)
