// Boehm GC's interface, configured once for the files that use it.
#pragma once

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#define GC_PTHREAD_REDIRECTS_ONLY // Or gc.h would include the system's headers.
#define GC_ATTR_DEPRECATED // Only GC_dont_gc itself can be changed while holding the lock.
#include <gc/gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
