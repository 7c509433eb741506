/* run.c: running a model for each combination of its sweeps. */
#include "base/limits.h"
#include "model/model.h"

/* What recording a result costs, however little it took to work out. */
#define STEPS_PER_CASE 1000

odds_status odds_cases_list(odds_ctx *ctx, odds_arena *arena, const odds_model *model,
                            odds_cases *out)
{
    *out = (odds_cases){.model = model, .count = 1};
    out->swept = odds_arena_new(ctx, arena, model->input_count, sizeof *out->swept);
    if (!out->swept)
        return ODDS_ERR_MEMORY;
    const odds_choice *chosen = model->chosen;
    for (size_t i = 0; i < model->input_count; i++) {
        if (chosen[i].count < 2)
            continue;
        out->count *= chosen[i].count;
        if (out->count > ODDS_MAX_SWEEP) {
            odds_ctx_record(ctx, "the sweeps together are over the limit of %d combinations",
                            ODDS_MAX_SWEEP);
            odds_ctx_hint(ctx, "sweep fewer inputs, or shorter ranges");
            return ODDS_ERR_LIMIT;
        }
        size_t at = out->swept_count++;
        for (; at > 0 && chosen[out->swept[at - 1]].order > chosen[i].order; at--)
            out->swept[at] = out->swept[at - 1];
        out->swept[at] = i;
    }
    return ODDS_OK;
}

void odds_cases_values(const odds_cases *cases, size_t index, odds_value *values)
{
    const odds_choice *chosen = cases->model->chosen;
    for (size_t i = 0; i < cases->model->input_count; i++)
        values[i] = (odds_value){.given = chosen[i].order > 0,
                                 .number = chosen[i].count > 0 ? chosen[i].numbers[0] : 0,
                                 .text = chosen[i].text};
    for (size_t axis = cases->swept_count; axis-- > 0;) {
        const odds_choice *swept = &chosen[cases->swept[axis]];
        values[cases->swept[axis]].number = swept->numbers[index % swept->count];
        index /= swept->count;
    }
}

static unsigned last_axis(const odds_result *result)
{
    unsigned last = 0;
    for (size_t i = 0; i < result->setting_count; i++)
        last = result->settings[i].axis > last ? result->settings[i].axis : last;
    return last;
}

odds_status odds_cases_record(odds_ctx *ctx, const odds_cases *cases, const odds_value *values,
                              odds_report *report, size_t first)
{
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < cases->swept_count; i++) {
        const odds_input *input = &cases->model->inputs[cases->swept[i]];
        odds_setting setting = {.name = input->name};
        status = odds_input_cell(ctx, &report->arena, input, values[cases->swept[i]].number,
                                 &setting.value);
        for (size_t at = first; status == ODDS_OK && at < report->result_count; at++) {
            setting.axis = last_axis(report->results[at]) + 1;
            status = odds_result_set(ctx, report, report->results[at], setting);
        }
    }
    return status;
}

static odds_status add_case(odds_ctx *ctx, const void *user, size_t index, odds_report *report)
{
    const odds_cases *cases = user;
    const odds_model *model = cases->model;
    odds_status status = odds_ctx_spend(ctx, STEPS_PER_CASE);
    if (status != ODDS_OK)
        return status;
    odds_value *values = odds_memory_new(ctx, model->input_count, sizeof *values);
    if (!values)
        return ODDS_ERR_MEMORY;
    odds_cases_values(cases, index, values);
    size_t first = report->result_count;
    status = model->kind->run(ctx, model, &(odds_case){values, index, cases->count}, report);
    /* What a stopped simulation had finished is kept, so it needs its settings too. */
    if (status == ODDS_OK || status == ODDS_ERR_CANCELLED || status == ODDS_ERR_LIMIT) {
        odds_status recorded = odds_cases_record(ctx, cases, values, report, first);
        status = recorded == ODDS_OK ? status : recorded;
    }
    odds_memory_free(ctx, values);
    return status;
}

odds_status odds_model_run(odds_ctx *ctx, const odds_model *model, odds_report **out)
{
    odds_status status = odds_report_new(ctx, out);
    if (status != ODDS_OK)
        return status;
    odds_cases cases;
    status = odds_cases_list(ctx, &(*out)->arena, model, &cases);
    if (status == ODDS_OK)
        status = odds_report_add_parts(ctx, *out, cases.count, add_case, &cases);
    if (status != ODDS_OK) {
        odds_report_free(*out);
        *out = NULL;
    }
    return status;
}

odds_status odds_run(odds_ctx *ctx, const odds_model *model, odds_report **out)
{
    odds_ctx_begin(ctx);
    return odds_model_run(ctx, model, out);
}
