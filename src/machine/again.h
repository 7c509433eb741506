/* again.h: dice that are rerolled or explode, before they have fallen. fallen.h has the rest. */
#ifndef ODDS_AGAIN_H
#define ODDS_AGAIN_H
#include "machine/faces_again.h"

/* One die that adds another roll, at most `depth` times, on one of the faces or, if `faces` is
 * NULL, on its highest. */
ODDS_NODISCARD odds_status odds_die_explode(odds_machine *m, const odds_node *die,
                                            const odds_index *faces, int64_t depth,
                                            odds_datum *out);

/* The library's function that has these ODDS_AGAIN_ flags, among them ODDS_AGAIN_ON. */
ODDS_NODISCARD odds_status odds_dice_again(odds_machine *m, unsigned how, const odds_datum *given,
                                           odds_datum *out);
#endif
