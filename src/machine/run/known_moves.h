/* known_moves.h: the moves of states that differ only in variables which those moves do not touch.
 *
 * The throws of a Yahtzee turn are the same whichever boxes are open. So the moves of a state are
 * kept under its snapshot with the untouched variables blanked out, and serve again, in this game
 * and in later calls of the function, with the new values filled in. Only for doubles. */
#ifndef ODDS_KNOWN_MOVES_H
#define ODDS_KNOWN_MOVES_H
#include "machine/run/situations.h"

/* Starts zeroed. Its words belong to one table of snapshots, and mean nothing without it. */
typedef struct odds_known_moves {
    uint64_t
        *untouched; /* For each instruction: a bit for each live slot, and one that it is known. */
    odds_index sources; /* Blanked snapshots of the states whose moves are known. */
    struct odds_known_row *rows;
    uint32_t *moves;      /* For each, the number of its target... */
    odds_weight *weights; /* ...and its weight, if it is a move of chance. */
    odds_index targets;   /* Blanked snapshots of the states that they lead to. */
    struct odds_known_target *latest;
    odds_index fillings; /* The values of untouched variables that this game has met. */
    size_t row_capacity, move_count, move_capacity, weight_capacity, latest_capacity;
    uint32_t fillings_before; /* How many earlier games met. */
    uint32_t *room;           /* To work in. */
    size_t room_capacity;
} odds_known_moves;

/* Gives an unexplored state its moves if they are known, and then sets *done. */
ODDS_NODISCARD odds_status odds_known_moves_replay(odds_machine *m, odds_known_moves *known,
                                                   odds_situations *game, odds_snapshots *table,
                                                   uint32_t state, bool *done);

/* Keeps the moves that a state has just been given, if they may serve again. */
ODDS_NODISCARD odds_status odds_known_moves_keep(odds_machine *m, odds_known_moves *known,
                                                 const odds_situations *game, uint32_t state);

/* The states of the game that has ended are numbered no more. */
void odds_known_moves_end_game(odds_ctx *ctx, odds_known_moves *known);

/* Leaves none known. */
void odds_known_moves_free(odds_ctx *ctx, odds_known_moves *known);
#endif
