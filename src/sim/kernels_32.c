#include <stdint.h>

typedef int32_t lane;
#define KERNEL_TABLE odds_kernels_32
#define KERNEL
#include "sim/kernel_body.h"
