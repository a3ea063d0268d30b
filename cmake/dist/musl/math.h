/* glibc declares these names too, as other functions than musl's. */
#include_next <math.h>
#define __cos musl_cos
#define __cosl musl_cosl
#define __sin musl_sin
#define __sinl musl_sinl
#define __tan musl_tan
#define __tanl musl_tanl
