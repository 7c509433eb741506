#include "machine/run/calls.h"
#include "machine/arguments.h"
#include "machine/run/depth.h"
#include "machine/run/explorer.h"
#include "machine/run/memo.h"
#include "machine/run/sample.h"

#include <math.h>
#include <string.h>

#define CALL_STEPS 40
/* A simulation has no games, so calls that could form one and go this deep are worked out. */
#define DEEP_FOR_SIMULATION 500

odds_status odds_frame_prepare(odds_machine *m, const odds_function *function, odds_frame **out)
{
    odds_frame **spare = m->frame != NULL ? &m->frame->spare : &m->first_frame;
    if (*spare == NULL && (*spare = odds_memory_new(m->ctx, 1, sizeof **spare)) == NULL)
        return ODDS_ERR_MEMORY;
    odds_frame *frame = *out = *spare;
    size_t count = 0;
    while (function->types[count] != '\0')
        count++;
    if (count > frame->argument_capacity) {
        odds_datum *arguments = odds_memory_grow(
            m->ctx, frame->arguments, &frame->argument_capacity, count, sizeof *arguments);
        if (arguments == NULL)
            return ODDS_ERR_MEMORY;
        frame->arguments = memset(arguments, 0, frame->argument_capacity * sizeof *arguments);
    }
    frame->function = function;
    frame->argument_count = count;
    frame->bare = false;
    return ODDS_OK;
}

void odds_frame_push(odds_machine *m, odds_frame *frame)
{
    frame->caller = m->frame;
    frame->callers_mode = m->mode;
    frame->phase = ODDS_PHASE_CALLED;
    frame->at = ODDS_NONE;
    frame->value = (odds_datum){0};
    frame->remembers = false;
    frame->level = 0;
    frame->callers_deepest = m->deepest;
    frame->pace.turns = frame->pace.levels[0].loop = 0;
    m->frame = frame;
    m->nesting += !frame->bare;
    if (m->mode == ODDS_MODE_SAMPLE)
        m->mode = ODDS_MODE_DEFER;
}

void odds_frame_discard(odds_machine *m, odds_frame *frame)
{
    for (size_t i = 0; i < frame->argument_count; i++)
        odds_datum_clear(m->ctx, &frame->arguments[i]);
}

static odds_status enter_body(odds_machine *m, odds_frame *frame, bool expands)
{
    const odds_function *function = frame->function;
    if (m->nesting > ODDS_MAX_CALL_DEPTH + 1 && function->native == NULL) {
        odds_ctx_record(m->ctx, "calls of [%s] go deeper than the limit of %d", function->usage,
                        ODDS_MAX_CALL_DEPTH);
        odds_ctx_hint(m->ctx, "check that the calls can end");
        odds_fix_depth(m);
        return ODDS_ERR_LIMIT;
    }
    bool plays =
        m->mode == ODDS_MODE_EXACT && (function->chooses || odds_call_joins_game(m, function));
    frame->saved = plays ? m->program->assigned : function->locals;
    odds_status status = odds_ctx_spend(m->ctx, CALL_STEPS + function->end - function->start);
    if (status == ODDS_OK)
        status = odds_slots_save(m, frame->saved);
    if (status != ODDS_OK)
        return status;
    frame->entered = true;
    m->depth += frame->level;
    if (plays || expands)
        return odds_explore_call(m, frame);
    if (function->native != NULL)
        return function->native->run(m, frame->arguments, &frame->value);
    odds_parameters_bind(m, function, frame->arguments);
    frame->at = function->start;
    frame->phase = ODDS_PHASE_RUNNING;
    return ODDS_OK;
}

static void leave_body(odds_machine *m, odds_frame *frame)
{
    if (frame->explores)
        odds_explorer_end(m->ctx, frame->explorer);
    if (frame->entered) {
        odds_slots_restore(m, frame->saved);
        m->depth -= frame->level;
    }
    frame->entered = frame->explores = false;
    frame->at = ODDS_NONE;
}

static bool is_worth_recalling(const odds_machine *m, const odds_frame *frame)
{
    /* The library is quick on anything but dice, and the memo is not. */
    bool costly = frame->function->native == NULL;
    for (size_t i = 0; i < frame->argument_count; i++)
        costly = costly || frame->arguments[i].kind == ODDS_DIE;
    /* Unlimited recursion cannot do without remembering. */
    return costly && (!m->ctx->plain || odds_machine_unlimited(m));
}

/* Whether a simulation must leave the call to exact work. */
static bool cannot_be_sampled(const odds_machine *m, const odds_function *function)
{
    return function->chooses || (function->bottomless && odds_machine_unlimited(m)) ||
           (m->nesting > DEEP_FOR_SIMULATION && odds_call_joins_game(m, function));
}

static void reach(odds_machine *m, int64_t deepest, int64_t height)
{
    int64_t reached = height > INT64_MAX - m->depth ? INT64_MAX : m->depth + height;
    m->deepest = deepest > reached ? deepest : reached;
}

odds_status odds_frame_begin(odds_machine *m, odds_frame *frame)
{
    const odds_function *function = frame->function;
    frame->phase = ODDS_PHASE_DONE;
    frame->remembers = false;
    if (frame->bare)
        return enter_body(m, frame, false);
    odds_status status = odds_depth_admit(m, frame);
    frame->callers_deepest = m->deepest;
    m->deepest = m->depth + frame->level;
    if (status != ODDS_OK || frame->value.kind != ODDS_UNSET)
        return status;
    int64_t height = 0;
    bool recalls = is_worth_recalling(m, frame);
    if (recalls)
        status =
            odds_memo_recall(m, function, frame->arguments, frame->room, &height, &frame->value);
    if (status != ODDS_OK || frame->value.kind != ODDS_UNSET) {
        reach(m, m->deepest, height);
        return status;
    }
    frame->remembers = recalls;
    frame->work_before = m->work;
    bool expands = odds_call_expands_any(function, frame->arguments);
    if (m->mode == ODDS_MODE_EXACT)
        return enter_body(m, frame, expands);
    if (cannot_be_sampled(m, function)) {
        m->deepest = odds_machine_unlimited(m) ? m->deepest : INT64_MAX;
        m->work += ODDS_WORTH_REMEMBERING;
        return odds_sample_work_out(m, function, frame->arguments, &frame->value);
    }
    return expands ? ODDS_OK : enter_body(m, frame, false);
}

/* Drops from a die that is cut already the far outcomes that could not matter beside that. It
 * rescales the rest, so fractions are left whole. What each call of a chain drops adds up, so the
 * deeper calls may go, the less each may drop. */
static odds_status trim(odds_machine *m, odds_datum *value)
{
    const odds_dist *dist = value->kind == ODDS_DIE && value->die->kind == ODDS_NODE_DIE
                                ? atomic_load(&value->die->exact)
                                : NULL;
    if (dist == NULL || dist->cut == 0 || dist->count == 0)
        return ODDS_OK;
    odds_dist *kept = odds_dist_retain(dist);
    double share = m->session->tail / fmax(10, (double)m->allowance / 10);
    odds_status status = odds_dist_trim(m->ctx, &kept, share);
    if (status == ODDS_OK &&
        (kept == dist || (dist->kind->exact && 4 * kept->count > dist->count))) {
        odds_dist_release(m->ctx, kept);
        return ODDS_OK;
    }
    odds_datum_clear(m->ctx, value);
    return odds_datum_dist(m->ctx, status, kept, value);
}

odds_status odds_frame_conclude(odds_machine *m, odds_frame *frame)
{
    const odds_function *function = frame->function;
    bool ran = frame->entered && function->native == NULL, again = false;
    leave_body(m, frame);
    odds_status status = ran ? trim(m, &frame->value) : ODDS_OK;
    if (status == ODDS_OK && frame->value.kind == ODDS_UNSET) {
        /* How deep the call will go is unknown, so this value holds only at this depth. */
        m->deepest = INT64_MAX;
        status = odds_sample_put_off(m, function, frame->arguments, &frame->value);
    }
    uint64_t work = m->work - frame->work_before;
    int64_t height = frame->height = m->deepest - m->depth;
    if (status == ODDS_OK && frame->remembers && work >= ODDS_WORTH_REMEMBERING)
        status = odds_memo_remember(m, function, frame->arguments, frame->room, height, work,
                                    frame->value);
    reach(m, frame->callers_deepest, height);
    if (status != ODDS_OK || !frame->deepening.active)
        return status;
    bool was_cut_off = m->deepest > m->allowance;
    status = odds_depth_judge(m, frame, &again);
    if (again)
        frame->phase = ODDS_PHASE_CALLED;
    /* A value that is near enough serves at any depth. */
    else if (status == ODDS_OK && was_cut_off)
        status = odds_memo_remember(m, function, frame->arguments, 1, 0, UINT32_MAX, frame->value);
    return status;
}

bool odds_frame_recovers(odds_machine *m, odds_frame *frame, odds_status failure)
{
    odds_datum_clear(m->ctx, &frame->value);
    if (frame->explores && odds_explorer_recovers(m, frame->explorer, failure))
        return true;
    if (frame->explores && frame->explorer->game.has_choice)
        odds_situations_explain_limit(m, &frame->explorer->game, failure);
    if (m->deepest < frame->callers_deepest)
        m->deepest = frame->callers_deepest;
    if (!odds_depth_recovers(m, frame, failure))
        return false;
    leave_body(m, frame);
    frame->phase = ODDS_PHASE_CALLED;
    return true;
}

void odds_frame_pop(odds_machine *m, odds_frame *frame)
{
    leave_body(m, frame);
    odds_depth_release(m, frame);
    odds_frame_discard(m, frame);
    m->frame = frame->caller;
    m->mode = frame->callers_mode;
    m->nesting -= !frame->bare;
}

void odds_frames_free(odds_ctx *ctx, odds_frame *frame)
{
    while (frame != NULL) {
        odds_frame *spare = frame->spare;
        odds_explorer_free(ctx, frame->explorer);
        odds_memory_free(ctx, frame->arguments);
        odds_memory_free(ctx, frame);
        frame = spare;
    }
}
