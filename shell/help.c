// What the shell says about its own command line.
#include "shell/help.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SPELLING = 64 };

static void print_row(const char *spelling, const char *description)
{
    printf("  %-30s %s\n", spelling, description);
}

// With their present values if there is a group, or else with their defaults.
static void print_engine_options(JSContextGroupRef group)
{
    SJOptionInfo option;
    for (size_t index = 0; SJGetOptionInfo(index, &option); index++) {
        char spelling[MAX_SPELLING], description[MAX_SPELLING];
        snprintf(spelling, sizeof(spelling), "--%s=%s", option.name,
            group ? SJContextGroupGetOption(group, option.name) : option.defaultValue);
        print_row(spelling, option.description);
        if (!option.otherName)
            continue;
        snprintf(spelling, sizeof(spelling), "--%s", option.otherName);
        snprintf(description, sizeof(description), "another name for --%s", option.name);
        print_row(spelling, description);
    }
}

static void print_help(void)
{
    puts("Usage: skipjack [options] [file...] [-- argument...]\n"
         "Runs the files in order, in one global scope; - is standard input.\n"
         "With none, it prompts on a terminal, and otherwise runs standard input.\n");
    for (const Flag *flag = flag_table; flag < flag_table + FLAG_COUNT; flag++) {
        char spelling[MAX_SPELLING];
        snprintf(spelling, sizeof(spelling), "%s%s%s", flag->other_name,
            *flag->other_name ? ", " : "", flag->spelling);
        print_row(spelling, flag->description);
    }
    print_row("--", "put all that follows in the global `arguments`");
    puts("\nEngine options, shown with their defaults, take 0, 1, false or true:");
    print_engine_options(NULL);
}

bool help_answer(const CommandLine *command)
{
    if (command->flags.wants_help)
        print_help();
    else if (command->flags.wants_version)
        printf("Skipjack %s\n", SJGetVersion());
    else if (command->flags.wants_options)
        print_engine_options(command->group);
    else
        return false;
    return true;
}

// A name as it is compared: in lower case, with no hyphen, underscore or value.
typedef struct Letters {
    char items[MAX_SPELLING];
    int count;
} Letters;

static Letters letters_of(const char *spelling)
{
    Letters letters = { .count = 0 };
    for (; !strchr(" =", *spelling) && letters.count < MAX_SPELLING; spelling++) {
        if (!strchr("-_", *spelling))
            letters.items[letters.count++] = (char)tolower((uint8_t)*spelling);
    }
    return letters;
}

// The fewest insertions, deletions, replacements and swaps of neighbours from one to the other.
static int edit_distance(const Letters *from, const Letters *to)
{
    uint8_t costs[MAX_SPELLING + 1][MAX_SPELLING + 1];
    for (int row = 0; row <= from->count; row++) {
        for (int column = 0; column <= to->count; column++) {
            int cost = row + column;
            if (row && column) {
                const char *left = from->items + row - 1, *right = to->items + column - 1;
                cost = MIN(costs[row - 1][column], costs[row][column - 1]) + 1;
                cost = MIN(cost, costs[row - 1][column - 1] + (*left != *right));
                if (row > 1 && column > 1 && left[0] == right[-1] && left[-1] == right[0])
                    cost = MIN(cost, costs[row - 2][column - 2] + 1);
            }
            costs[row][column] = (uint8_t)cost;
        }
    }
    return costs[from->count][to->count];
}

typedef struct Search {
    Letters typed;
    int distance;
    const char *prefix, *nearest;
} Search;

static void consider(Search *search, const char *prefix, const char *spelling)
{
    if (!spelling || !*spelling)
        return;
    Letters known = letters_of(spelling);
    int count = search->typed.count, distance = edit_distance(&search->typed, &known);
    if (count > 2 && count < known.count && !memcmp(known.items, search->typed.items, count))
        distance = 1; // An abbreviation.
    // Past half of the letters, a likeness is chance.
    if (distance < search->distance && 2 * distance <= MAX(count, known.count))
        *search = (Search) { search->typed, distance, prefix, spelling };
}

void help_suggest(const char *argument)
{
    Search search = { letters_of(argument), .distance = MAX_SPELLING };
    for (const Flag *flag = flag_table; flag < flag_table + FLAG_COUNT; flag++) {
        consider(&search, "", flag->spelling);
        consider(&search, "", flag->other_name);
    }
    SJOptionInfo option;
    for (size_t index = 0; SJGetOptionInfo(index, &option); index++) {
        consider(&search, "--", option.name);
        consider(&search, "--", option.otherName);
    }
    if (search.nearest)
        fprintf(stderr, "Did you mean %s%.*s?\n", search.prefix,
            (int)flag_name_length(search.nearest), search.nearest);
}
