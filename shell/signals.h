// Waiting, and the signals that a terminal sends to an interactive shell.
#pragma once

#include <skipjack/skipjack.h>

typedef enum Notice { NOTICE_INTERRUPT, NOTICE_RESIZE, NOTICE_CONTINUE, NOTICE_COUNT } Notice;

// From now on each leaves a notice for the calling thread, and Ctrl-C also stops the group's
// script.
void signals_catch(JSContextGroupRef group);

bool signals_have(Notice notice);
bool signals_take(Notice notice);

// Returns true once the file descriptor, unless it is negative, can be read; or false after the
// time, which may be infinite, or any signal. It does not wait while there is an interrupt to take.
bool wait_for_input(int descriptor, double seconds);
