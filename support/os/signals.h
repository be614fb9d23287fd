// Signals that a library needs to reach a thread. Where there are none, this does nothing.
#pragma once

// For the calling thread, whose host may have blocked every signal.
void signal_unblock(int number);
