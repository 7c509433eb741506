#include <stdint.h>

#ifdef ODDS_HAVE_AVX2
typedef int8_t lane;
#define KERNEL_TABLE odds_kernels_8_avx512
#define KERNEL __attribute__((target("avx512bw")))
#include "sim/kernel_body.h"
#endif
