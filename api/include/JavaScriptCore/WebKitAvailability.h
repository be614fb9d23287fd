/* Version marks that programs copy along with a declaration. Everything is always available. */
#ifndef JSC_API_AVAILABLE
#define JSC_API_AVAILABLE(...)
#define JSC_API_DEPRECATED(...)
#define JSC_API_DEPRECATED_WITH_REPLACEMENT(...)
#endif
