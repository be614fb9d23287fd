// Each VM's share of a full collection. All of it runs under Boehm GC's lock.
#pragma once

#include "runtime/heap/heap.h"

// A collection that marks while the VMs run, and holds one at a time. All three may pause: see
// collector.h.

// Pushes their roots.
void concurrent_marking_begin(bool is_routine);
// Whenever Boehm GC has run out of work: pushes some of what has changed since, since it marks
// faster than OldMarker does. Returns false when little is left. It may be left out.
bool concurrent_marking_feed(void);
// Once Boehm GC has ended: marks the rest, and sweeps the weak references.
void concurrent_marking_finish(void);

// A collection that holds every VM throughout. The middle two run while Boehm GC has stopped the
// threads that it knows.
void stopped_marking_hold_vms(void);
void stopped_marking_push_roots(void);
void stopped_marking_finish(void);
void stopped_marking_let_vms_go(void);

// Once Boehm GC has freed the empty pages.
void full_collection_end(void);

// Later, without that lock: does for idle VMs what they would do at their next poll.
// Just after a collection it leaves that to any VM that has had a call meanwhile.
void full_collection_tidy_idle_vms(bool has_waited);
