// Counts the results that the rest of a search will give.
#include "runtime/builtins/regexp/forecast.h"

static bool check_rest(Vm *vm, const Forecast *forecast, const Match *last, uint32_t length)
{
    Match match;
    TRY(match_prepare(vm, &match, last->pattern, last->input));
    bool is_split = forecast->is_split;
    uint32_t count = length + is_split, end = last->input->length - is_split;
    uint32_t previous_end = match_end(last);
    for (uint32_t start = match_next_start(last);
         start <= end && TRY(match_find(vm, &match, start)) && match_start(&match) <= end;
         start = match_next_start(&match)) {
        if (!is_split)
            count++;
        else if (match_end(&match) != previous_end)
            count += match_group_count(&match);
        previous_end = match_end(&match);
        TRY(CHECK_LIMIT(DENSE_CAPACITY, count) && vm_poll(vm));
    }
    return true;
}

bool forecast_look(Vm *vm, Forecast *forecast, const Match *last, uint32_t length)
{
    // The rate of the latest matches, so that a sparse start does not hide a dense remainder.
    uint64_t searched = match_end(last) - forecast->last_position;
    uint64_t remaining = last->input->length - match_end(last);
    uint64_t expected = length + (remaining + 1) * FORECAST_INTERVAL / MAX(searched, 1);
    forecast->last_position = match_end(last);
    forecast->next_look = length + FORECAST_INTERVAL;
    if (MIN(expected, forecast->wanted) <= MAX_DENSE_CAPACITY / 8 * 7)
        return true;
    forecast->next_look = UINT32_MAX;
    return forecast->wanted <= MAX_DENSE_CAPACITY || check_rest(vm, forecast, last, length);
}
