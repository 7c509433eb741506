/* rewrites.h: writing a program's text anew, for the fixes of an error.
 *
 * A fix is made of edits, which are offered as one replacement for all the text that they span.
 * Text lives in the rewriter's arena. If memory runs out, text is empty from then on, no fix is
 * offered, and `status` says so. */
#ifndef ODDS_REWRITES_H
#define ODDS_REWRITES_H
#include "compile/origins.h"

/* Starts zeroed but for its first three fields. */
typedef struct odds_rewriter {
    odds_ctx *ctx;
    odds_arena *arena;
    const odds_program *program;
    odds_status status;
    struct odds_edit *edits;
    size_t edit_count, edit_capacity;
    unsigned names_made;
} odds_rewriter;

/* Text to put around each die of a pool, and then around that. */
typedef struct odds_wrap {
    const char *before, *after;
    const struct odds_wrap *outer;
} odds_wrap;

/* Charges for a search through the whole program. False if the time is up, or anything has failed.
 */
bool odds_rewrite_may_search(odds_rewriter *r);

const char *odds_rewrite_format(odds_rewriter *r, const char *format, ...) ODDS_PRINTF(2);

/* The source of a span; and the same cut to one short line, for a message. */
const char *odds_rewrite_text(odds_rewriter *r, odds_span span);
const char *odds_rewrite_quote(odds_rewriter *r, odds_span span);

/* The text, in parentheses unless it can stand beside any operator as it is. */
const char *odds_rewrite_tight(odds_rewriter *r, const char *text);

/* The sign of an operator that programs can write. */
const char *odds_rewrite_sign(odds_operator op);

/* Adds an edit to the fix being made. One that overlaps an earlier edit is left out. */
void odds_rewrite_edit(odds_rewriter *r, odds_span span, const char *text);

/* Replaces the whole of instruction `at` by text that may hold looser operators. */
void odds_rewrite_whole(odds_rewriter *r, uint32_t at, const char *text);

/* The stretch of the innermost statement around some text that its own expressions take up. */
odds_span odds_rewrite_statement(const odds_rewriter *r, odds_span within);

/* Adds an edit that rolls `dice` before the statement that holds `place`, and returns the new
 * variable's name. */
const char *odds_rewrite_roll_first(odds_rewriter *r, odds_span place, bool each, const char *dice);

/* The same with a name of the caller's. */
void odds_rewrite_roll_as(odds_rewriter *r, odds_span place, bool each, const char *name,
                          const char *dice);

/* The text from instruction `from` to the end of its function, or to the next that writes
 * `variable`. */
odds_span odds_rewrite_reach(const odds_program *program, uint32_t from, uint32_t variable);

/* Adds the edits so far to the error just recorded, as one fix; or forgets them. */
void odds_rewrite_offer(odds_rewriter *r, const char *label);
void odds_rewrite_forget(odds_rewriter *r);

/* The text of instruction `at` before and after one of its operands. */
odds_wrap odds_rewrite_around(odds_rewriter *r, uint32_t at, odds_span inner);

/* The dice that `use` holds or adds up, written as a pool with `wrap` around each die; or NULL if
 * its origin does not show them. Arithmetic on a total goes to each die if `spread`, and otherwise
 * stays around the whole. It may add edits, before the statement of `use`. */
const char *odds_rewrite_pool(odds_rewriter *r, odds_use use, const odds_wrap *wrap, bool spread);

/* Instruction `at` done on the pool within `total`, with the total's arithmetic moved outside it;
 * or NULL if `total` is not arithmetic on one pool, written in place. */
const char *odds_rewrite_hoisted(odds_rewriter *r, uint32_t at, odds_use total);
#endif
