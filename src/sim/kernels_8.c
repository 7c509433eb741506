#include <stdint.h>

typedef int8_t lane;
#define KERNEL_TABLE odds_kernels_8
#define KERNEL
#include "sim/kernel_body.h"
