/* fight.h: the models that fight, and the tables that their reports share. */
#ifndef ODDS_FIGHT_H
#define ODDS_FIGHT_H
#include "model/answer_table.h"
#include "model/model.h"

extern const odds_built_in odds_analysis_duel, odds_analysis_battle;

/* A table with rows for each case. Columns for the sweeps stand before its own, and one for the
 * method after them. */
typedef struct odds_case_table {
    odds_answer_table shape;
    const odds_cases *cases;
    size_t first_input; /* The sweeps of earlier inputs show in the table's own columns instead. */
} odds_case_table;

/* Adds the columns to a table that has been filled in with its own, and adds it to the report. */
ODDS_NODISCARD odds_status odds_case_table_open(odds_ctx *ctx, odds_report *report,
                                                odds_case_table *table);

/* A new row for a case. *out is the first of the table's own cells. */
ODDS_NODISCARD odds_status odds_case_table_add(odds_ctx *ctx, odds_report *report,
                                               const odds_case_table *table, size_t index,
                                               odds_cell **out);

/* The columns of `duels`, which has a row for each fight. Those for the second side follow those
 * for the first, and the endings are in the order of odds_ending. */
enum {
    ODDS_FIGHT_NAMES = 0,
    ODDS_FIGHT_HEALTHS = 2,
    ODDS_FIGHT_ENDINGS = 4,
    ODDS_FIGHT_ROUNDS = 9,
    ODDS_FIGHT_HEALTHS_LEFT = 10,
    ODDS_FIGHT_POINTS_LOST = 12,
    ODDS_FIGHT_COLUMNS = 14,
};

/* Opens `duels`. People are not shown the `hidden` columns, which JSON still has. */
ODDS_NODISCARD odds_status odds_fights_open(odds_ctx *ctx, odds_report *report,
                                            const odds_cases *cases, size_t first_input,
                                            uint32_t hidden, odds_case_table *out);

/* In doubles, an ending that is all but certain rounds to 1. Where the row has another that is
 * possible, this keeps it just below, so that it is neither shown nor found as 100%. */
void odds_fights_keep_doubt(odds_cell *row);

/* Says who strikes first, unless the input that decides it is swept. */
ODDS_NODISCARD odds_status odds_fights_note_order(odds_ctx *ctx, odds_report *report,
                                                  const odds_entry *simultaneous);

/* Replaces the ways past a limit of time or memory, for work that simulating would not shorten. */
void odds_fight_offer_limits(odds_ctx *ctx, odds_status status, const char *advice);
#endif
