#include "model/find.h"

#include "model/answer_table.h"
#include "model/condition.h"
#include "model/settings.h"

#include <math.h>

/* The answer names each search's value, up to this many searches. */
#define MAX_SAID 8

enum {
    NAME,
    INPUT,
    VALUE,
    FIGURE,
    BEFORE,
    FIGURE_BEFORE,
    AFTER,
    FIGURE_AFTER,
    CLOSEST,
    FIGURE_CLOSEST,
    ANSWER,
    METHOD,
    COLUMNS
};

static const odds_column columns[COLUMNS] = {
    {"name", "For"},        {"input", NULL},
    {"value", "Found"},     {"figure", "Gives"},
    {"before", "Before"},   {"figure_before", "That gives"},
    {"after", "After"},     {"figure_after", "That gives"},
    {"closest", "Closest"}, {"figure_closest", "That gives"},
    {"answer", NULL},       {"method", NULL},
};
static const odds_answer_table found_table = {
    .key = "found",
    .title = "The search",
    .columns = columns,
    .column_count = COLUMNS,
    .style = {.in_csv = true},
};

typedef struct finder {
    odds_ctx *ctx;
    odds_report *report;
    odds_condition condition;
    const odds_table *fights; /* If not NULL, its rows are measured in place of results. */
    size_t search_count, found_count;
    const char *input;  /* The last search's. */
    const char *answer; /* The last search's. */
    odds_text summary;  /* "3 for armour 1, 4 for armour 2" */
} finder;

/* What tells a search's result from those of other searches. A source's names hold its sweep. */
typedef enum naming {
    UNNAMED,
    BY_NAME,
    BY_SERIES,
} naming;

/* One pass along the last sweep: step k is the result, or the fight, first + k * stride. */
typedef struct search {
    const odds_cases *cases;
    const odds_axis *axis;
    size_t case_index, first, stride;
    naming naming;
} search;

static void measure(const finder *on, const search *along, size_t step, odds_measurement *out)
{
    size_t at = along->first + step * along->stride;
    if (on->fights)
        odds_condition_measure_fight(&on->condition, on->fights, at, out);
    else
        odds_condition_measure(&on->condition, on->report->results[at], out);
}

static void forget(odds_measurement *measurement)
{
    if (measurement->cell.kind == ODDS_CELL_CHANCE)
        odds_chance_clear(&measurement->cell.chance);
}

/* The steps that matter; each is ODDS_ABSENT if there is none. */
typedef struct outcome {
    size_t found, closest;
    size_t lapse; /* The first after `found` that fails again. */
} outcome;

static odds_status scan(const finder *on, const search *along, outcome *out)
{
    *out = (outcome){ODDS_ABSENT, ODDS_ABSENT, ODDS_ABSENT};
    double best = 0, sign = on->condition.at_least ? 1 : -1;
    odds_status status = ODDS_OK;
    for (size_t step = 0; status == ODDS_OK && step < along->axis->count; step++) {
        odds_measurement here;
        measure(on, along, step, &here);
        bool met = odds_condition_is_met(&on->condition, &here);
        if (here.cell.kind != ODDS_CELL_BLANK) {
            status = odds_condition_check(on->ctx, &on->condition, &here);
            if (out->closest == ODDS_ABSENT || sign * here.value > best) {
                best = sign * here.value;
                out->closest = step;
            }
        }
        if (met && out->found == ODDS_ABSENT)
            out->found = step;
        if (!met && out->found != ODDS_ABSENT && out->lapse == ODDS_ABSENT)
            out->lapse = step;
        forget(&here);
        if (status == ODDS_OK)
            status = odds_ctx_spend(on->ctx, 2000);
    }
    return status;
}

/* ---- In words. Each returns NULL if memory ran out. ---- */

static const char *say_step(finder *on, const search *along, size_t step)
{
    return odds_cell_say(on->ctx, &on->report->arena, &along->axis->cells[step]);
}

/* With enough places that a miss does not read as a hit, nor a rare thing as impossible. */
static const char *say_figure(finder *on, const search *along, size_t step)
{
    odds_measurement here;
    measure(on, along, step, &here);
    forget(&here);
    if (here.cell.kind == ODDS_CELL_BLANK)
        return "no such figure";
    bool chance = here.cell.kind == ODDS_CELL_CHANCE;
    double scale = chance ? 100 : 1, shown = scale * here.value, step_size = 0.01;
    double gap = fabs(shown - scale * on->condition.threshold);
    gap = odds_condition_is_met(&on->condition, &here) ? INFINITY : gap;
    if (chance && here.value > 0 && here.rest > 0)
        gap = fmin(gap, scale * fmin(here.value, here.rest));
    while (step_size > gap && step_size > 2e-6)
        step_size /= 10;
    odds_cell rounded = odds_cell_number(round(shown / step_size) * step_size);
    const char *digits = odds_cell_say(on->ctx, &on->report->arena, &rounded);
    return digits
               ? odds_arena_format(on->ctx, &on->report->arena, "%s%s%s",
                                   gap < step_size / 2 ? "about " : "", digits, chance ? "%" : "")
               : NULL;
}

/* Whether the name is the series with the values of its sweeps: "Fangs, Nova (shields 3)". */
static bool names_its_sweep(const odds_result *result)
{
    size_t length = strlen(result->series);
    return strncmp(result->name, result->series, length) == 0 &&
           strncmp(result->name + length, " (", 2) == 0;
}

/* "Slain, armour 2"; "" for a lone search. */
static const char *say_search(finder *on, const search *along)
{
    odds_arena *arena = &on->report->arena;
    const odds_result *result = along->naming == UNNAMED ? NULL : on->report->results[along->first];
    const char *name = !result                                                ? ""
                       : along->naming == BY_NAME && !names_its_sweep(result) ? result->name
                                                                              : result->series;
    for (size_t i = 0; name && i + 1 < along->cases->axis_count; i++) {
        const odds_axis *axis = &along->cases->axes[i];
        const char *value = odds_cell_say(
            on->ctx, arena, &axis->cells[odds_cases_place(along->cases, along->case_index, i)]);
        name = value ? odds_arena_format(on->ctx, arena, "%s%s%s %s", name, *name ? ", " : "",
                                         axis->name, value)
                     : NULL;
    }
    return name;
}

/* Appends a step's value and its figure, each after its words. */
static odds_status add_step(finder *on, const search *along, size_t step, const char *before,
                            const char *between, odds_text *text)
{
    const char *value = say_step(on, along, step);
    const char *figure = value ? say_figure(on, along, step) : NULL;
    return figure ? odds_text_format(on->ctx, text, "%s%s%s%s", before, value, between, figure)
                  : ODDS_ERR_MEMORY;
}

static odds_status add_answer(finder *on, const search *along, outcome seen, odds_text *text)
{
    odds_ctx *ctx = on->ctx;
    size_t count = along->axis->count;
    odds_status status = odds_text_format(
        ctx, text, "%s value of %s %s %s", seen.found == ODDS_ABSENT ? "No swept" : "The first",
        along->axis->name, seen.found == ODDS_ABSENT ? "gives" : "that gives", on->condition.text);
    if (status == ODDS_OK && seen.found == ODDS_ABSENT)
        return add_step(on, along, seen.closest, "; the closest is ", ", with ", text);
    if (status == ODDS_OK)
        status = add_step(on, along, seen.found, " is ", ", with ", text);
    if (status == ODDS_OK && seen.found > 0)
        status = add_step(on, along, seen.found - 1, "; ", " gives ", text);
    if (status == ODDS_OK && seen.found + 1 < count)
        status =
            add_step(on, along, seen.found + 1, seen.found > 0 ? " and " : "; ", " gives ", text);
    if (status == ODDS_OK && seen.lapse != ODDS_ABSENT && seen.lapse > seen.found + 1)
        status = add_step(on, along, seen.lapse, ". It fails again at ", ", with ", text);
    if (status == ODDS_OK && seen.found == 0)
        status = odds_text_format(ctx, text, ". That is where the sweep starts");
    return status;
}

static const char *say_answer(finder *on, const search *along, outcome seen)
{
    odds_text text = {0};
    const char *answer = NULL;
    if (add_answer(on, along, seen, &text) == ODDS_OK)
        answer = odds_arena_format(on->ctx, &on->report->arena, "%s.", text.bytes);
    odds_text_free(on->ctx, &text);
    return answer;
}

/* ---- The table ---- */

/* Fills in a value's cell and that of its figure, if there is such a step. */
static odds_status show_step(finder *on, const search *along, size_t step, odds_cell *cells)
{
    if (step >= along->axis->count)
        return ODDS_OK;
    odds_measurement here;
    measure(on, along, step, &here);
    cells[1] = here.cell;
    cells[0] = along->axis->cells[step];
    if (cells[0].kind == ODDS_CELL_TEXT)
        cells[0].text =
            odds_arena_copy(on->ctx, &on->report->arena, cells[0].text, strlen(cells[0].text));
    return cells[0].kind != ODDS_CELL_TEXT || cells[0].text ? ODDS_OK : ODDS_ERR_MEMORY;
}

static odds_status add_search(finder *on, const search *along)
{
    outcome seen;
    odds_status status = scan(on, along, &seen);
    if (status != ODDS_OK || seen.closest == ODDS_ABSENT)
        return status;
    bool found = seen.found != ODDS_ABSENT;
    on->found_count += found;
    const char *name = say_search(on, along);
    const char *value = found ? say_step(on, along, seen.found) : "none";
    on->input = odds_arena_format(on->ctx, &on->report->arena, "%s", along->axis->name);
    on->answer = say_answer(on, along, seen);
    if (!name || !value || !on->input || !on->answer)
        return ODDS_ERR_MEMORY;
    if (on->search_count++ < MAX_SAID)
        status = odds_text_format(on->ctx, &on->summary, "%s%s for %s",
                                  on->search_count > 1 ? "; " : "", value, name);
    odds_cell *row = NULL;
    if (status == ODDS_OK)
        status = odds_answer_add_row(on->ctx, on->report, &found_table, &row);
    if (status != ODDS_OK)
        return status;
    row[NAME] = odds_cell_text(*name ? name : NULL);
    row[INPUT] = odds_cell_text(on->input);
    row[ANSWER] = odds_cell_text(on->answer);
    if (!found)
        return show_step(on, along, seen.closest, &row[CLOSEST]);
    status = show_step(on, along, seen.found, &row[VALUE]);
    if (status == ODDS_OK)
        status = show_step(on, along, seen.found - 1, &row[BEFORE]);
    return status == ODDS_OK ? show_step(on, along, seen.found + 1, &row[AFTER]) : status;
}

/* Searches `count` results or fights from `first` on, which are those of these cases in order. */
static odds_status add_searches(finder *on, const odds_cases *cases, size_t first, size_t count,
                                bool of_source)
{
    const odds_axis *axis = &cases->axes[cases->axis_count - 1];
    size_t each = count / cases->count;
    odds_status status = ODDS_OK;
    for (size_t index = 0; status == ODDS_OK && index < cases->count; index += axis->count)
        for (size_t i = 0; status == ODDS_OK && i < each; i++)
            status = add_search(on, &(search){cases, axis, index, first + index * each + i, each,
                                              of_source  ? BY_SERIES
                                              : each > 1 ? BY_NAME
                                                         : UNNAMED});
    return status;
}

/* ---- The whole report ---- */

/* The sources of a model such as compare, which keep their sweeps to themselves; or NULL. */
static const odds_entry *own_sweepers(const odds_model *model)
{
    for (size_t i = 0; i < model->input_count; i++)
        if (model->inputs[i].kind == ODDS_KIND_SOURCES)
            return &model->chosen[i];
    return NULL;
}

odds_status odds_find_check(odds_ctx *ctx, odds_arena *arena, const odds_cases *cases)
{
    const odds_entry *sources = own_sweepers(cases->model);
    odds_cases own = *cases;
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && sources && i < sources->source_count && own.count == 1;
         i++)
        status = odds_cases_list(ctx, arena, sources->sources[i], &own);
    if (status != ODDS_OK || own.count > 1)
        return status;
    odds_ctx_record(ctx, "there is nothing to search, since nothing is swept");
    odds_ctx_hint(ctx, "give an input or a count the values to try, such as 1..10");
    return ODDS_ERR_USAGE;
}

static odds_status search_sources(finder *on, const odds_entry *sources)
{
    odds_status status = ODDS_OK;
    for (size_t i = 0, first = 0; status == ODDS_OK && i < sources->source_count; i++) {
        odds_cases own;
        status = odds_cases_list(on->ctx, &on->report->arena, sources->sources[i], &own);
        if (status == ODDS_OK && own.count > 1 && first + own.count <= on->report->result_count)
            status = add_searches(on, &own, first, own.count, sources->source_count > 1);
        first += own.count;
    }
    return status;
}

/* Whether each case has as many results as any other, so that they can be matched up by place. */
static bool results_line_up(const odds_cases *cases, const odds_report *report)
{
    size_t each = report->result_count / cases->count, last = cases->axis_count - 1;
    bool even = each * cases->count == report->result_count;
    for (size_t i = 0; even && i < report->result_count; i++) {
        odds_cell swept = *odds_result_setting(report->results[i], cases->axes[last].name);
        even = odds_cells_equal(&swept,
                                &cases->axes[last].cells[odds_cases_place(cases, i / each, last)]);
    }
    return even;
}

static odds_status search_report(finder *on, const odds_cases *cases)
{
    const odds_report *report = on->report;
    if (report->ended_early)
        return ODDS_FAIL(on->ctx, ODDS_ERR_CANCELLED,
                         "the simulation was stopped, or met its time limit, before the search");
    if (cases->count == 1)
        return search_sources(on, own_sweepers(cases->model));
    for (size_t i = 0; i < report->table_count; i++)
        if (report->tables[i]->key && strcmp(report->tables[i]->key, "duels") == 0)
            on->fights = report->tables[i];
    if (on->fights)
        return add_searches(on, cases, 0, on->fights->row_count, false);
    if (results_line_up(cases, report))
        return add_searches(on, cases, 0, report->result_count, false);
    odds_ctx_record(on->ctx, "the values of the sweep give different numbers of results");
    odds_ctx_fix_option(on->ctx, "output", "", "name the one to search");
    return ODDS_ERR_INPUT;
}

/* Puts the table first, where people look and CSV takes it from. */
static odds_status lead_with_answer(finder *on)
{
    odds_report *report = on->report;
    odds_table *found = report->tables[report->table_count - 1];
    memmove(&report->tables[1], &report->tables[0],
            (report->table_count - 1) * sizeof(odds_table *));
    report->tables[0] = found;
    report->tables_lead = true;
    if (on->search_count == 1)
        report->answer = on->answer;
    else if (on->found_count == 0)
        report->answer = odds_arena_format(
            on->ctx, &report->arena, "No swept value of %s gives %s; the table has the closest.",
            on->input, on->condition.text);
    else if (on->search_count <= MAX_SAID)
        report->answer =
            odds_arena_format(on->ctx, &report->arena, "The first value of %s that gives %s is %s.",
                              on->input, on->condition.text, on->summary.bytes);
    else
        report->answer = odds_arena_format(
            on->ctx, &report->arena,
            "The table has the first value of %s that gives %s, for each of %zu searches.",
            on->input, on->condition.text, on->search_count);
    return report->answer ? ODDS_OK : ODDS_ERR_MEMORY;
}

odds_status odds_find_add(odds_ctx *ctx, const odds_cases *cases, odds_report *report)
{
    finder on = {.ctx = ctx, .report = report};
    odds_status status = odds_condition_read(ctx, cases->model->find.text, &on.condition);
    if (status == ODDS_OK)
        status = search_report(&on, cases);
    if (status == ODDS_OK)
        status = on.search_count > 0
                     ? lead_with_answer(&on)
                     : odds_condition_refuse(ctx, &on.condition, on.fights ? NULL : report);
    odds_text_free(ctx, &on.summary);
    return status;
}
