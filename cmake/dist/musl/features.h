/* What musl's sources expect of its own headers, when they are built against another C library. */
#if __has_include_next(<features.h>)
#include_next <features.h>
#endif
#define hidden
#define weak_alias(name, alias)
