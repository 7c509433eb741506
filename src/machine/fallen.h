/* fallen.h: decks that cards leave, and dice that are rolled again.
 *
 * A marked face has, beside its own value, so many of a hidden symbol as say which of a pool's
 * kinds of dice it is on (compile/fallen.c). The first kind has none, so like dice need no marks.
 */
#ifndef ODDS_FALLEN_H
#define ODDS_FALLEN_H
#include "machine/machine.h"

/* Refuses a deck that no card can be drawn from. */
ODDS_NODISCARD odds_status odds_deck_check(odds_ctx *ctx, odds_datum deck);

/* The items, less the first that equals each of `removed`. Neither is a die. */
ODDS_NODISCARD odds_status odds_sequence_without(odds_ctx *ctx, odds_datum items,
                                                 odds_datum removed, odds_datum *out);

/* ODDS_OP_MARK, ODDS_OP_UNMARK and ODDS_OP_AGAIN. */
ODDS_NODISCARD odds_status odds_fallen_mark(odds_machine *m, odds_datum dice, odds_datum *out);
ODDS_NODISCARD odds_status odds_fallen_unmark(odds_machine *m, odds_datum marked, odds_datum *out);
ODDS_NODISCARD odds_status odds_fallen_again(odds_machine *m, uint32_t at, odds_datum *out);
#endif
