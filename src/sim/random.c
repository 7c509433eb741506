#include "sim/random.h"

/* Random123 refuses processors that are not on its list, as WebAssembly is not. Threefry is plain
 * C, so that build passes for the listed processor of which the library assumes nothing. */
#ifdef __wasm__
#define __riscv 1
#endif
#include <Random123/threefry.h>

odds_random odds_random_start(odds_random_key key, uint64_t strand)
{
    threefry4x64_ctr_t counter = {{key.block, strand, 0, 0}};
    threefry4x64_key_t secret = {{key.seed, key.stream, 0, 0}};
    threefry4x64_ctr_t state = threefry4x64_R(20, counter, secret);
    return (odds_random){state.v[0], state.v[1], state.v[2], state.v[3]};
}
