// The part of libedit that the shell uses. It is loaded when a prompt is first shown, so that
// scripts do not pay for it, and neither building nor running needs it.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// These types and numbers are the ABI of <histedit.h>.
typedef struct editline EditLine;
typedef struct history History;

typedef struct LineInfo {
    const char *buffer, *cursor, *end;
} LineInfo;

typedef struct HistEvent {
    int number;
    const char *text;
} HistEvent;

enum { CC_REFRESH = 4, CC_ERROR = 6, CC_REDISPLAY = 8 };
enum {
    EL_PROMPT = 0,
    EL_EDITOR = 2,
    EL_BIND = 4,
    EL_ADDFN = 9,
    EL_HIST = 10,
    EL_GETCFN = 13,
    EL_PREP_TERM = 16,
    EL_REFRESH = 20,
};
enum { H_SETSIZE = 1, H_ENTER = 10, H_LOAD = 17, H_SAVE = 18, H_SETUNIQUE = 20 };

// Result, name and parameters.
// clang-format off
#define FOR_EACH_LIBEDIT_FUNCTION(X) \
    X(EditLine *, el_init, const char *, FILE *, FILE *, FILE *) \
    X(int, el_set, EditLine *, int, ...) \
    X(int, el_source, EditLine *, const char *) \
    X(const char *, el_gets, EditLine *, int *) \
    X(const LineInfo *, el_line, EditLine *) \
    X(int, el_insertstr, EditLine *, const char *) \
    X(void, el_resize, EditLine *) \
    X(History *, history_init, void) \
    X(int, history, History *, HistEvent *, int, ...)
// clang-format on

#define AS_POINTER(Result, name, ...) Result (*name)(__VA_ARGS__);
typedef struct Libedit {
    FOR_EACH_LIBEDIT_FUNCTION(AS_POINTER)
} Libedit;
#undef AS_POINTER

// Returns false if it is not installed.
bool libedit_load(Libedit *library);
