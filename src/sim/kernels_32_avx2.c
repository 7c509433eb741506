#include <stdint.h>

#ifdef ODDS_HAVE_AVX2
typedef int32_t lane;
#define KERNEL_TABLE odds_kernels_32_avx2
#define KERNEL __attribute__((target("avx2")))
#include "sim/kernel_body.h"
#endif
