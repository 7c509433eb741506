/* explorer.h: going through every way that a call, or the program, can run.
 *
 * The explorer never runs an instruction itself. It sets a frame up for one run, and is told how
 * that run ends: with a result, at a roll or a choice, or with a call that is the whole result.
 *
 * A roll falls only when it is first read, and ways with equal live variables merge before each
 * fall (merge_points.h), so dice that are each read once cost their sum and not their product. The
 * results are mixed into one die; or, where calls come round or a player chooses, they and the
 * calls become the moves of a game (situations.h). */
#ifndef ODDS_EXPLORER_H
#define ODDS_EXPLORER_H
#include "machine/run/batch.h"
#include "machine/run/fork.h"
#include "machine/run/frame.h"
#include "machine/run/known_moves.h"
#include "machine/run/listings.h"
#include "machine/run/merge_points.h"
#include "machine/run/situations.h"

/* How the branches of the state in hand begin. */
typedef enum odds_branching {
    ODDS_BRANCH_ON,      /* At `resume`, with dice that have just fallen. */
    ODDS_BRANCH_ENTERS,  /* At the start of the function, with arguments that have. */
    ODDS_BRANCH_CALLS,   /* With a call of the function on such arguments. */
    ODDS_BRANCH_CHOOSES, /* After the choice at `resume`, with each option. */
} odds_branching;

typedef struct odds_explorer {
    odds_frame *frame;
    const odds_function *function; /* That of the run in progress. */
    odds_way way;                  /* How that run came about. */
    odds_datum *arguments;         /* Of the call being explored. */
    size_t argument_count, argument_capacity;
    bool defers; /* Variables may hold rolls that have not fallen. */

    odds_snapshots snapshots;
    odds_listings listings;
    odds_merge_points points;

    /* The snapshot that the present pass began from, unless that was the frame's own call. A pass
     * is made again if the program turns out to see more of a roll than was listed. */
    uint32_t *origin;
    size_t origin_length, origin_capacity;
    uint64_t branches, branches_when_stale;

    const uint32_t *state; /* The snapshot of the state in hand, if it has one... */
    const odds_function *state_function;
    odds_branching branching; /* ...and its branches. */
    uint32_t resume, option, option_count, jumps;
    odds_fork fork;

    odds_tally results;
    double cut;          /* What the rolls of this pass have lost to endless tails. */
    odds_datum last_die; /* Runs in a row that give one die are mixed in together. */
    int64_t last_added;
    odds_chance last_chance;

    bool plays; /* The runs are the moves of `game`, which is solved for the sake of `start`. */
    odds_situations game;
    uint32_t start, explored;
    bool overflowed; /* A number has, in the state being explored. */
    bool keeps;      /* Its frame is shallow enough to keep anything from one call to the next. */
    /* While any moves or results are known, they and the snapshots are kept from call to call, for
     * as long as the function and the variables that it reads stay as in `surroundings`. */
    odds_known_moves known;
    odds_batch batch;
    odds_index surroundings;
    uint64_t aim; /* In the program's own game: which output the choices serve, or 0. */
} odds_explorer;

/* Each of these sets the frame's phase and place for what is to happen next. */

/* Starts on the frame's call, or on the roll at which it stands. */
ODDS_NODISCARD odds_status odds_explore_call(odds_machine *m, odds_frame *frame);
ODDS_NODISCARD odds_status odds_explore_roll(odds_machine *m, odds_frame *frame);
/* Starts on the choice at which the program stands, in a game that the frame keeps for later ones.
 * It ends with the best option as its value. */
ODDS_NODISCARD odds_status odds_explore_choice(odds_machine *m, odds_frame *frame);

/* Sets up the next run, or gives the frame its value. */
ODDS_NODISCARD odds_status odds_explorer_next(odds_machine *m, odds_explorer *x);

/* Whether the failure may be owed to a roll that stood for others, or to a state too rare to
 * matter. */
bool odds_explorer_recovers(const odds_machine *m, odds_explorer *x, odds_status failure);

/* Ends an exploration, whether or not it is done. */
void odds_explorer_end(odds_ctx *ctx, odds_explorer *x);
/* NULL is allowed. */
void odds_explorer_free(odds_ctx *ctx, odds_explorer *x);

/* ---- stops.c: how a run ends or waits ---- */

/* A slot that the instruction reads, whose roll has not fallen; or ODDS_NONE. */
uint32_t odds_unrolled_read(const odds_machine *m, uint32_t at);
ODDS_NODISCARD odds_status odds_stop_to_read(odds_machine *m, odds_explorer *x, uint32_t slot);

ODDS_NODISCARD odds_status odds_stop_at_roll(odds_machine *m, odds_explorer *x);
/* Only in a game. */
ODDS_NODISCARD odds_status odds_stop_in_game(odds_machine *m, odds_explorer *x,
                                             odds_position position);
ODDS_NODISCARD odds_status odds_stop_at_call(odds_machine *m, odds_explorer *x,
                                             const odds_function *function,
                                             const odds_datum *arguments);
/* `aim` tells the outputs of a program apart, and is 0 at its end. */
ODDS_NODISCARD odds_status odds_stop_at_output(odds_machine *m, odds_explorer *x, uint64_t aim,
                                               odds_datum value);

/* The run gives `result`, which is unset if it gives nothing. To a die, `added` is added. */
ODDS_NODISCARD odds_status odds_stop_with(odds_machine *m, odds_explorer *x, odds_datum result,
                                          int64_t added);

/* Mixes in the die that the last runs gave. */
ODDS_NODISCARD odds_status odds_stops_flush(odds_machine *m, odds_explorer *x);

/* The listing for the roll at `at`, as its operand now stands. */
ODDS_NODISCARD odds_status odds_listing_at(odds_machine *m, odds_explorer *x, uint32_t at,
                                           size_t *out);
/* Takes the snapshot of a call. */
ODDS_NODISCARD odds_status odds_call_snapshot(odds_machine *m, odds_explorer *x,
                                              const odds_function *function,
                                              const odds_datum *arguments);
#endif
