#include "machine/run/depth.h"
#include "machine/arguments.h"

#include <math.h>

/* The depth tried first. Most recursion that ends for certain ends within it. */
#define FIRST_ALLOWANCE 12
/* A player may shun an option only because it was cut off, so games go deeper from the start, and
 * must give the same answer twice. */
#define FIRST_ALLOWANCE_TO_CHOOSE 64
/* Past this depth, an error is no longer put down to the cut, nor is an unsettled answer given
 * more time. */
#define PATIENCE 700
/* Once one try takes this long, the pace says whether the time limit will be passed. */
#define SECONDS_TO_JUDGE 0.5
/* While a deeper try leaves less than this share of the error, the calls do end, if slowly. */
#define STILL_ENDING 0.9999
/* Two answers in doubles that lie this close differ only by rounding. */
#define ROUNDING 1e-14

static void start_deepening(odds_machine *m, odds_frame *frame)
{
    frame->deepening = (odds_deepening){.active = true,
                                        .outer_depth = m->depth,
                                        .outer_deepest = m->deepest,
                                        .outer_allowance = m->allowance,
                                        .last_error = 1,
                                        .last_change = 1};
    m->allowance = m->program->goal_count > 0 ? FIRST_ALLOWANCE_TO_CHOOSE : FIRST_ALLOWANCE;
    m->depth = m->deepest = 0;
    m->settling = m->settling || frame->function->bottomless;
}

odds_status odds_depth_admit(odds_machine *m, odds_frame *frame)
{
    const odds_function *function = frame->function;
    bool unlimited = odds_machine_unlimited(m);
    bool deepens = unlimited && m->mode == ODDS_MODE_EXACT && function->native == NULL;
    if (deepens && !frame->deepening.active &&
        (m->allowance == 0 || (function->bottomless && !m->settling)))
        start_deepening(m, frame);
    bool counts = !unlimited || (deepens && (function->rolls || function->bottomless ||
                                             odds_call_expands_any(function, frame->arguments)));
    frame->level = counts ? 1 : 0;
    frame->room = (unlimited ? m->allowance : m->slots[ODDS_SLOT_MAX_DEPTH].number) - m->depth;
    if (!counts || frame->room > 0)
        return ODDS_OK;
    if (m->deepest <= m->depth)
        m->deepest = m->depth + 1;
    if (!unlimited)
        odds_session_cut_short(m->session, function);
    return odds_datum_unexplored(m->ctx, unlimited ? 1 : 0, &frame->value);
}

/* The chance that would have to move to make one value the other. */
static odds_status distance(odds_ctx *ctx, odds_datum first, odds_datum second, double *out)
{
    const odds_dist *a = NULL, *b = NULL;
    *out = first.kind == ODDS_NUMBER && odds_datum_is(first, second) ? 0 : 1;
    if (first.kind != ODDS_DIE || second.kind != ODDS_DIE)
        return ODDS_OK;
    odds_status status = odds_node_exact(ctx, first.die, &a);
    if (status == ODDS_OK)
        status = odds_node_exact(ctx, second.die, &b);
    if (status != ODDS_OK || a->count == 0 || b->count == 0)
        return status;
    double gaps = 0;
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        bool in_a = j == b->count || (i < a->count && a->values[i] <= b->values[j]);
        bool in_b = i == a->count || (j < b->count && b->values[j] <= a->values[i]);
        gaps += fabs((in_a ? odds_dist_p(a, i++) : 0) - (in_b ? odds_dist_p(b, j++) : 0));
    }
    *out = gaps / 2;
    return ODDS_OK;
}

/* How far the frame's value may be from the truth. Without a base case, doubling the depth squares
 * the error, so the last change gives it, provided that the changes do shrink at that pace. */
static odds_status estimate_error(odds_machine *m, odds_frame *frame, double *out)
{
    odds_deepening *d = &frame->deepening;
    double change = 0;
    odds_status status = ODDS_OK;
    *out = frame->value.kind == ODDS_DIE ? odds_node_cut(frame->value.die) : 0;
    if (frame->function->bottomless || m->program->goal_count > 0)
        status = distance(m->ctx, d->last_value, frame->value, &change);
    if (frame->function->bottomless)
        *out = change <= fmax(pow(d->last_change, 1.5), ROUNDING) ? change * change : change;
    else if (change > ROUNDING)
        *out = fmax(*out, change * change);
    d->last_change = change;
    return status;
}

static odds_status keep_estimate(odds_machine *m, odds_frame *frame, double error)
{
    const odds_dist *dist = NULL;
    if (!frame->function->bottomless || frame->value.kind != ODDS_DIE)
        return ODDS_OK;
    odds_status status = odds_node_exact(m->ctx, frame->value.die, &dist);
    if (status != ODDS_OK)
        return status;
    odds_dist *kept = odds_dist_retain(dist);
    odds_datum_clear(m->ctx, &frame->value);
    status = odds_dist_set_cut(m->ctx, &kept, fmax(error, m->session->tail));
    if (status == ODDS_OK && !kept->kind->exact)
        status = odds_dist_trim(m->ctx, &kept, m->session->tail);
    return odds_datum_dist(m->ctx, status, kept, &frame->value);
}

static odds_status refuse(odds_machine *m, const odds_frame *frame, double error)
{
    odds_ctx *ctx = m->ctx;
    const char *usage = frame->function->usage;
    if (frame->function->bottomless)
        odds_ctx_record(ctx,
                        "[%s] never ends: it always calls itself, and its answer does not settle "
                        "within the limit on calls",
                        usage);
    else if (m->program->goal_count > 0)
        odds_ctx_record(ctx,
                        "the mean of [%s] may grow without end: at the limit on calls it still "
                        "pays to play on",
                        usage);
    else if (error >= 1 - 1e-9)
        odds_ctx_record(ctx, "[%s] never ends, or not within the limit on calls", usage);
    else
        odds_ctx_record(ctx, "at the limit on calls, [%s] has still not ended %.2g%% of the time",
                        usage, 100 * error);
    /* Calls that are still ending need no other case, and a depth would cut off most of them. */
    if (!frame->function->bottomless && m->program->goal_count == 0 &&
        error < STILL_ENDING * frame->deepening.last_error) {
        odds_ctx_hint(ctx, "a call that is the whole 'result:' takes no depth, so pass any count "
                           "along: [tries N + 1], and not 1 + [tries]");
        odds_ctx_fix_option(ctx, "simulate", "", "estimate it");
        return ODDS_ERR_LIMIT;
    }
    odds_ctx_hint(ctx, "give it a case that does not call it again, and check that each call can "
                       "lead there");
    odds_fix_depth(m);
    return ODDS_ERR_LIMIT;
}

/* Whether the tries still to come would pass the time limit, if the error keeps falling as it has
 * and each costs as many times more as the last did. */
static bool is_hopeless(odds_machine *m, odds_deepening *d, double error, double wanted)
{
    double now = odds_clock_seconds(), seconds = d->started > 0 ? now - d->started : 0;
    double growth = fmin(fmax(seconds / fmax(d->last_seconds, 1e-3), 2), 8);
    double tries = error < 0.5 ? ceil(log2(log(wanted) / log(error))) : 3;
    d->started = now;
    d->last_seconds = seconds;
    return seconds > SECONDS_TO_JUDGE && now + seconds * pow(growth, tries) > m->ctx->deadline;
}

static void go_deeper(odds_machine *m)
{
    m->allowance = 2 * m->allowance < ODDS_MAX_CALL_DEPTH ? 2 * m->allowance : ODDS_MAX_CALL_DEPTH;
    m->deepest = 0;
}

odds_status odds_depth_judge(odds_machine *m, odds_frame *frame, bool *again)
{
    odds_deepening *d = &frame->deepening;
    *again = false;
    if (m->deepest <= m->allowance)
        return ODDS_OK;
    double error = 1, wanted = odds_machine_recursion_tail(m);
    odds_status status = estimate_error(m, frame, &error);
    /* Dice that were cut before the call began leave a share that no depth removes. */
    bool stuck = error <= fmin(1000 * wanted, ODDS_COARSEST_TAIL) && error > d->last_error / 2;
    bool last = m->allowance == ODDS_MAX_CALL_DEPTH || is_hopeless(m, d, error, wanted) ||
                (frame->function->bottomless && m->allowance > PATIENCE && error > 0.8);
    if (status != ODDS_OK || error <= wanted || stuck || (last && error <= ODDS_COARSEST_TAIL))
        return status == ODDS_OK ? keep_estimate(m, frame, error) : status;
    if (last)
        return refuse(m, frame, error);
    d->last_error = error;
    odds_datum_put(m->ctx, &d->last_value, frame->value);
    frame->value = (odds_datum){0};
    go_deeper(m);
    *again = true;
    return ODDS_OK;
}

bool odds_depth_recovers(odds_machine *m, odds_frame *frame, odds_status failure)
{
    if (!frame->deepening.active || failure != ODDS_ERR_INPUT || m->deepest <= m->allowance ||
        m->allowance > PATIENCE)
        return false;
    go_deeper(m);
    return true;
}

void odds_depth_release(odds_machine *m, odds_frame *frame)
{
    odds_deepening *d = &frame->deepening;
    if (!d->active)
        return;
    d->active = false;
    odds_datum_clear(m->ctx, &d->last_value);
    m->depth = d->outer_depth;
    m->deepest = d->outer_deepest;
    m->allowance = d->outer_allowance;
    m->settling = m->settling && !frame->function->bottomless;
}
