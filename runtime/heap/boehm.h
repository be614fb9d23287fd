// Boehm GC's interface, configured once for the files that use it.
#pragma once

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#define GC_PTHREAD_REDIRECTS_ONLY // Or gc.h would include the system's headers.
#include <gc/gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
