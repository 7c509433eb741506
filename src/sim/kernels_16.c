#include <stdint.h>

typedef int16_t lane;
#define KERNEL_TABLE odds_kernels_16
#define KERNEL
#include "sim/kernel_body.h"
