/* Takes the place of weights_flint.c in a build without FLINT. */
#include "dist/weights.h"

const odds_weights *const odds_weights_whole = NULL;
