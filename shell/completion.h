// Decides what the Tab key does at the prompt.
#pragma once

#include <skipjack/skipjack.h>

// At most one is set.
typedef struct Completion {
    char *insertion; // What all the candidates have next, or some indentation.
    char *listing; // The candidates, in lines that fit the terminal.
} Completion;

// Takes the text before the cursor.
Completion completion_find(JSContextRef context, const char *text, size_t size);
void completion_release(Completion *completion);
