/* Foreseeing that loops will never end in time. */
#include "machine/run/frame.h"

#include <string.h>

#define SECONDS_TO_JUDGE 1.0
/* Later turns may be far cheaper, so only this share of the time that is left to go is believed. */
#define BELIEVED 0.2

static odds_pace pace_at(const odds_machine *m, uint32_t at)
{
    odds_pace now = {.seconds = odds_clock_seconds()};
    for (uint32_t loop = at; loop != ODDS_NONE; loop = m->program->sites[loop].loop) {
        memmove(now.levels + 1, now.levels, sizeof now.levels - sizeof *now.levels);
        now.levels[0].loop = loop;
        now.levels[0].turn = (uint32_t)m->slots[m->program->code[loop].b].number;
    }
    return now;
}

/* A loop over dice that are still falling is taken to be in its last turn. */
static double turns_of(const odds_machine *m, uint32_t loop)
{
    const odds_instruction *next = &m->program->code[loop];
    const odds_datum *items = &m->slots[next->a];
    return items->kind == ODDS_SEQUENCE ? (double)items->sequence->count
                                        : (double)m->slots[next->b].number;
}

/* Goes by the outermost loop that has moved on, as if the turns at both ends had been whole. */
static double seconds_to_go(const odds_machine *m, const odds_pace *before, const odds_pace *now)
{
    double turns_left = 0, turns_taken = 1;
    for (size_t i = 0; i < ODDS_COUNT(now->levels) && turns_taken == 1; i++) {
        if (now->levels[i].turn == 0 || now->levels[i].loop != before->levels[i].loop)
            break;
        turns_left = (turns_left + 1) * turns_of(m, now->levels[i].loop) - now->levels[i].turn;
        turns_taken += now->levels[i].turn - before->levels[i].turn;
    }
    return (now->seconds - before->seconds) / turns_taken * turns_left;
}

static bool may_end_early(const odds_program *program, uint32_t loop)
{
    for (uint32_t at = loop; at < program->code[loop].detail; at++)
        if (program->code[at].code == ODDS_OP_RESULT)
            return true;
    return false;
}

odds_status odds_pace_judge(odds_machine *m, uint32_t at, odds_pace *pace)
{
    odds_pace before = *pace, now = pace_at(m, at);
    uint32_t outermost = now.levels[0].loop;
    if (m->nesting == 1 && m->sampler == NULL)
        odds_ctx_advance(m->ctx, (now.levels[0].turn - 1) / turns_of(m, outermost));
    bool same = before.levels[0].loop == outermost;
    if (same && now.seconds - before.seconds < SECONDS_TO_JUDGE)
        return ODDS_OK;
    now.turns = pace->turns;
    *pace = now;
    if (!same || may_end_early(m->program, outermost))
        return ODDS_OK;
    odds_status status = odds_ctx_afford(m->ctx, BELIEVED * 1e9 * seconds_to_go(m, &before, &now));
    if (status != ODDS_OK) {
        odds_ctx_hint(m->ctx, "loop over fewer values");
        odds_ctx_locate(m->ctx, &m->program->source, m->program->sites[outermost].span);
    }
    return status;
}
