/* short_cuts.h: quicker ways through instructions that loops and many runs repeat. */
#ifndef ODDS_SHORT_CUTS_H
#define ODDS_SHORT_CUTS_H
#include "machine/machine.h"

/* ODDS_OP_DICE. A small pool that was made lately is shared, with its total if that is known. */
ODDS_NODISCARD odds_status odds_recent_pool(odds_machine *m, uint32_t at, odds_datum *out);
void odds_recent_pools_free(odds_ctx *ctx, odds_machine *m);

/* ODDS_OP_SEQUENCE. S: {S, X} adds to S in place if nothing else holds it. */
ODDS_NODISCARD odds_status odds_sequence_in_place(odds_machine *m, uint32_t at, odds_datum *out);

/* Whether the instruction, on the operands a and b, adds a number to a die to give a function's
 * result. As one of many runs, that can be mixed in without making the sum. The die is a pool only
 * if `of_pools`. */
bool odds_shifts_result(const odds_machine *m, uint32_t at, odds_datum a, odds_datum b,
                        bool of_pools, odds_datum *die, int64_t *added);
#endif
