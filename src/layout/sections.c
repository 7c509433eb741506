/* Chooses the sections of a report, and the tables, plot and notes of each. */
#include "layout/charts.h"
#include "layout/combinations.h"
#include "layout/own_tables.h"
#include "layout/two_way.h"
#include "layout/wording.h"

#include <inttypes.h>
#include <string.h>

#define MOST_TERMINAL_ROWS 120 /* A longer result is shortened... */
#define MOST_SCREEN_ROWS 250
#define MOST_RANGES 32        /* ...to this many rows. */
#define MOST_COLUMNS 11       /* Outcomes across a table of text: 2d6. */
#define MOST_CSV_COLUMNS 200  /* Outcomes across a spreadsheet. */
#define MOST_SIDE_BY_SIDE 8   /* Results across a table of text. */
#define MOST_GRID_CHOICES 12  /* Figures that a screen offers for one grid. */
#define MOST_TWO_WAY_TABLES 6 /* For the joints of one sweep. */

static bool is_whole_picture(const odds_layout *layout)
{
    return layout->medium == ODDS_MEDIUM_PICTURE && layout->only == ODDS_ABSENT;
}

static bool begin(odds_layout *layout, const odds_result_group *group, odds_section *section)
{
    if (!odds_section_begin(layout, section))
        return false;
    odds_wording_introduce(layout, group, section);
    /* A section that is saved alone lacks the table which says who fought. */
    if (layout->only != ODDS_ABSENT)
        odds_layout_say(layout, &section->question, odds_own_tables_say_fight(layout));
    return true;
}

static void finish(odds_layout *layout, const odds_result_group *group, odds_section *section)
{
    odds_wording_conclude(layout, group, section);
    odds_section_finish(layout, section);
}

static odds_section_table *list(odds_layout *layout, odds_section *section, odds_fill_fn *fill,
                                const odds_result_group *group, odds_bins bins)
{
    odds_section_table *listing =
        odds_section_list(layout, section, fill, (odds_subject){.group = group, .bins = bins});
    if (bins.gathered)
        listing->remark = group->joints
                              ? "These are the likeliest combinations; JSON lists every one."
                              : "Outcomes are gathered into ranges; JSON lists every one.";
    return listing;
}

static void list_intervals(odds_layout *layout, odds_section *section,
                           const odds_result_group *group, odds_bins bins)
{
    bins.gathered = false;
    if (group->simulated && layout->medium != ODDS_MEDIUM_SCREEN)
        list(layout, section, odds_fill_intervals, group, bins)->caption =
            "How sure the estimates are";
}

/* Outcomes down a table: all of them, unless a screen or a leading table is the main thing. */
static odds_bins outcome_rows(odds_layout *layout, const odds_result_group *group)
{
    size_t most = SIZE_MAX;
    if (layout->report->tables_lead && !odds_layout_is_by_chart(layout))
        most = MOST_RANGES;
    else if (layout->medium == ODDS_MEDIUM_TERMINAL)
        most = MOST_TERMINAL_ROWS;
    else if (odds_layout_has_plots(layout))
        most = MOST_SCREEN_ROWS;
    odds_bins rows = odds_bins_of_outcomes(layout, group, most);
    return rows.width ? odds_bins_of_axis(layout, group, MOST_RANGES, true) : rows;
}

/* Names if there are any, else outcomes in at most that many columns. */
static odds_bins sweep_columns(odds_layout *layout, const odds_result_group *group, size_t most)
{
    if (group->banded || group->joints)
        return odds_bins_of_names(layout, group);
    return group->yes_or_no ? (odds_bins){0} : odds_bins_of_outcomes(layout, group, most);
}

/* ---- One result ---- */

/* A result that is only detail and can go only one way, such as a symbol that never comes up. */
static void show_certainty(odds_layout *layout, const odds_result_group *group,
                           odds_section *section)
{
    const odds_result *result = group->results[0];
    const char *unit = odds_wording_unit(layout, group), *band = NULL;
    odds_digits value = odds_digits_of("%" PRId64, result->dist->values[0]);
    odds_layout_say(layout, &section->notes,
                    odds_layout_phrase(layout, "%s: %s.", unit, value.text));
    for (size_t i = 0; i < result->band_count && result->bands[i].from <= result->dist->values[0];
         i++)
        band = result->bands[i].name;
    section->headline = (odds_headline){.title = group->name};
    odds_headline_add(layout, &section->headline, unit, value.text, 0);
    if (band)
        odds_headline_add(layout, &section->headline, "Result", odds_layout_capital(layout, band),
                          0);
}

static void show_one(odds_layout *layout, const odds_result_group *group, odds_section *section)
{
    const odds_result *result = group->results[0];
    odds_bins names = odds_bins_of_names(layout, group);
    odds_chart_headline(layout, group, &names, &section->headline);
    if (result->dist->count == 0) {
        odds_layout_say(layout, &section->notes, "There are no outcomes.");
    } else if (group->only_names) {
        section->plot = odds_chart_names(layout, group, &names);
        list(layout, section, odds_fill_bars, group, names)->main = true;
    } else if (result->dist->count == 1 && !result->simulated && !result->cut.kind &&
               !group->yes_or_no &&
               (layout->report->tables_lead ||
                (odds_result_is_part(result) && result->joint->part_count > 1))) {
        show_certainty(layout, group, section);
    } else {
        section->plot = odds_chart_outcomes(layout, group);
        if (group->banded)
            list(layout, section, odds_fill_bars, group, names);
        list(layout, section, odds_fill_bars, group, outcome_rows(layout, group))->main = true;
        if (!group->yes_or_no)
            odds_layout_say(layout, &section->notes, odds_wording_mean(layout, result));
        odds_layout_say(layout, &section->notes, odds_wording_effort(layout, &result->effort));
    }
}

/* ---- Grids ---- */

/* The bins that get a grid each beside that of the mean: names, or in a cumulative view outcomes.
 * Where results have different bands, the last of each stands for them all. */
static odds_bins grid_figures(odds_layout *layout, const odds_result_group *group)
{
    bool cumulative = odds_view_is_cumulative(group->view);
    if (group->joints)
        return odds_bins_of_names(layout, group);
    if (layout->view == ODDS_VIEW_SUMMARY || (!group->banded && !cumulative))
        return (odds_bins){0};
    if (!group->banded) {
        odds_bins outcomes = odds_bins_of_outcomes(layout, group, MOST_COLUMNS);
        /* The first of "at least", and the last of "at most", is certain everywhere. */
        if (outcomes.count > 0) {
            outcomes.items += group->view == ODDS_VIEW_AT_LEAST;
            outcomes.count--;
        }
        return outcomes;
    }
    odds_bins bands = odds_bins_of_names(layout, group);
    if (odds_bins_are_shared(&bands, group) || group->view == ODDS_VIEW_AT_MOST)
        return bands;
    size_t kept = odds_layout_is_by_chart(layout) ? bands.count : 0;
    odds_bins figures = {.items = odds_layout_new(layout, kept + 1, sizeof *figures.items)};
    if (!figures.items || !bands.items)
        return (odds_bins){0};
    figures.items[0] = odds_bin_of_last_band(layout, group);
    memcpy(figures.items + 1, bands.items, kept * sizeof *bands.items);
    figures.count = kept + 1;
    return figures;
}

static odds_subject grid_subject(odds_layout *layout, const odds_result_group *group,
                                 const odds_grid *grid, odds_bins bins, bool with_mean)
{
    return (odds_subject){
        .group = group,
        .bins = bins,
        .grid = grid,
        .with_mean = with_mean,
        .corner = odds_layout_phrase(layout, "%s \\ %s", odds_wording_input(layout, group->axes[0]),
                                     odds_wording_input(layout, group->axes[1])),
    };
}

/* Adds the grid of a bin, or with NULL of the mean, and gives its heading. */
static const char *list_grid(odds_layout *layout, odds_section *section,
                             const odds_result_group *group, const odds_grid *grid, odds_bin *bin)
{
    odds_bins bins = {.items = bin, .count = bin != NULL};
    odds_section_table *listing = odds_section_list(layout, section, odds_fill_grid,
                                                    grid_subject(layout, group, grid, bins, !bin));
    listing->main = listing->repeats_plot = true;
    listing->caption =
        bin ? odds_bin_heading(layout, bin, group->view) : odds_wording_mean_heading(layout, group);
    return listing->caption;
}

static void show_grid_figure(odds_layout *layout, const odds_result_group *group,
                             const odds_grid *grid, odds_bin *bin, bool alternative)
{
    odds_section section;
    if (!begin(layout, group, &section))
        return;
    const char *heading = list_grid(layout, &section, group, grid, bin);
    section.choice = !bin || !bin->name                ? heading
                     : bin->kind == ODDS_BIN_LAST_BAND ? "the worst result"
                                                       : bin->name;
    section.alternative = alternative;
    section.plot = odds_chart_grid(layout, group, grid, bin);
    odds_headline_of_heat(layout, section.plot, &section.headline);
    if (section.headline.title && group->name)
        section.headline.title =
            odds_layout_phrase(layout, "%s: %s", section.headline.title, group->name);
    finish(layout, group, &section);
}

static void show_grids(odds_layout *layout, const odds_result_group *group, const odds_grid *grid)
{
    odds_bins figures = grid_figures(layout, group);
    odds_section section;
    if (is_whole_picture(layout)) {
        /* One figure must do. "At most" the last band would be certain. */
        odds_bin last = odds_bin_of_last_band(layout, group);
        bool chance = figures.count > 0 && group->banded && group->view != ODDS_VIEW_AT_MOST;
        show_grid_figure(layout, group, grid,
                         group->only_names && !chance ? figures.items
                         : chance                     ? &last
                                                      : NULL,
                         false);
    } else if (odds_layout_is_by_chart(layout)) {
        if (!group->only_names)
            show_grid_figure(layout, group, grid, NULL, false);
        for (size_t k = 0; k < figures.count && k < MOST_GRID_CHOICES; k++)
            show_grid_figure(layout, group, grid, &figures.items[k], k > 0 || !group->only_names);
    } else if (begin(layout, group, &section)) {
        if (!group->only_names)
            list_grid(layout, &section, group, grid, NULL);
        for (size_t k = 0; k < figures.count; k++)
            list_grid(layout, &section, group, grid, &figures.items[k]);
        list_intervals(layout, &section, group, sweep_columns(layout, group, MOST_COLUMNS));
        finish(layout, group, &section);
    }
}

/* ---- Several results ---- */

static const char *side_by_side_title(odds_layout *layout, const odds_result_group *group)
{
    return group->unit
               ? odds_layout_phrase(layout, "%s side by side", odds_wording_unit(layout, group))
               : "Side by side";
}

static void show_side_by_side(odds_layout *layout, const odds_result_group *group,
                              odds_section *section)
{
    if (!group->name)
        section->subtitle = side_by_side_title(layout, group);
    section->plot = odds_chart_outcomes(layout, group);
    if (!layout->report->tables_lead || group->axis_count > 0)
        list(layout, section, odds_fill_summary, group, (odds_bins){0});
    if (group->banded)
        list(layout, section, odds_fill_side_by_side, group, odds_bins_of_names(layout, group));
    list(layout, section, odds_fill_side_by_side, group, outcome_rows(layout, group))->main = true;
}

/* Whether the names of the results say more than their outcomes do. */
static bool is_best_by_name(const odds_layout *layout, const odds_result_group *group)
{
    /* The table of duels has drawn who wins, which is all that the names of their results say. */
    if (odds_layout_is_by_chart(layout) && !is_whole_picture(layout) &&
        odds_own_tables_find_duels(layout))
        return false;
    bool all_banded = group->axis_count > 0 || !layout->report->side_by_side;
    for (size_t i = 0; i < group->count; i++)
        all_banded &= group->results[i]->band_count > 0;
    return all_banded || group->joints;
}

static void show_several(odds_layout *layout, const odds_result_group *group, odds_section *section)
{
    odds_bins columns = sweep_columns(layout, group, MOST_COLUMNS);
    bool by_name = is_best_by_name(layout, group) && columns.count <= ODDS_MOST_SERIES;
    bool side_by_side = odds_layout_is_by_chart(layout)
                            ? group->count <= ODDS_MOST_SERIES && !by_name
                            : group->count <= MOST_SIDE_BY_SIDE &&
                                  (group->axis_count == 0 || (columns.width && columns.gathered));
    odds_bins names = group->banded || group->joints ? columns : (odds_bins){0};
    odds_chart_headline(layout, group, &names, &section->headline);
    if (side_by_side && !group->yes_or_no && !group->only_names) {
        show_side_by_side(layout, group, section);
    } else {
        section->plot = by_name || group->joints ? odds_chart_names(layout, group, &columns)
                                                 : odds_chart_means(layout, group);
        if (columns.count > 0 && !columns.items[0].name)
            odds_layout_say(layout, &section->question,
                            odds_layout_phrase(
                                layout, "Chances by %s:", group->unit ? group->unit : "outcome"));
        list(layout, section, odds_fill_sweep, group, columns)->main = true;
    }
    list_intervals(layout, section, group, columns);
}

/* ---- Any group ---- */

static void show_summary(odds_layout *layout, const odds_result_group *group, odds_section *section)
{
    odds_chart_headline(layout, group, &(odds_bins){0}, &section->headline);
    section->plot = odds_chart_means(layout, group);
    list(layout, section, odds_fill_summary, group, (odds_bins){0})->main = true;
}

/* A few joints of two parts get a table each, unless their combinations fit one row each. */
static bool is_two_way(const odds_result_group *group)
{
    if (!group->joints || group->listed || group->results[0]->joint->part_count != 2)
        return false;
    bool tests = group->count > 1;
    for (size_t i = 0; i < group->count; i++) {
        const odds_joint *joint = group->results[i]->joint;
        if (joint->whole.dist->count == 0)
            return false;
        tests &= odds_result_is_yes_or_no(joint->results[0]) &&
                 odds_result_is_yes_or_no(joint->results[1]);
    }
    return group->count <= MOST_TWO_WAY_TABLES && !tests;
}

static void show_two_ways(odds_layout *layout, const odds_result_group *group)
{
    for (size_t i = 0; i < group->count; i++) {
        odds_result_group one = {.results = &group->results[i], .count = 1};
        odds_section section;
        if (odds_result_group_open(layout, &one, layout->view) && begin(layout, &one, &section)) {
            section.choice = group->count > 1 ? odds_wording_label(layout, group, i) : NULL;
            section.alternative = i > 0;
            odds_two_way_add(layout, &one, &section);
            finish(layout, &one, &section);
        }
        odds_result_group_close(layout, &one);
    }
}

/* Rules that are set side by side are summed up by their means, and by how they differ. */
static void add_differences(odds_layout *layout, odds_headline *headline)
{
    const odds_report *report = layout->report;
    for (size_t i = 0; report->side_by_side && i < report->table_count; i++) {
        if (odds_table_is_shown(report->tables[i]) && report->tables[i]->row_count == 1)
            odds_own_table_headline(layout, report->tables[i], headline);
    }
}

static void show_plainly(odds_layout *layout, const odds_result_group *group, bool summary)
{
    odds_section section;
    if (!begin(layout, group, &section))
        return;
    (summary ? show_summary : group->count == 1 ? show_one : show_several)(layout, group, &section);
    if (group->joints && !group->listed && group->count > 1 && odds_parts_come_and_go(group))
        odds_layout_say(layout, &section.question, "A part counts if it is 1 or more.");
    else if (group->joints && !group->listed && odds_view_is_cumulative(layout->view))
        odds_layout_say(layout, &section.notes,
                        "Combinations have no order, so these are the chances of each exactly.");
    if (!group->name && !section.subtitle && odds_layout_is_by_chart(layout))
        section.subtitle = summary ? "Summary" : "Side by side";
    add_differences(layout, &section.headline);
    finish(layout, group, &section);
}

/* A screen has room to follow the named results of a short sweep with its outcomes. */
static void show_outcomes_too(odds_layout *layout, const odds_result_group *group)
{
    odds_section section;
    if (!odds_layout_is_by_chart(layout) || is_whole_picture(layout) || group->only_names ||
        group->count == 1 || group->count > ODDS_MOST_SERIES || !is_best_by_name(layout, group) ||
        !begin(layout, group, &section))
        return;
    section.subtitle = side_by_side_title(layout, group);
    section.plot = odds_chart_outcomes(layout, group);
    list(layout, &section, odds_fill_side_by_side, group, outcome_rows(layout, group))->main = true;
    finish(layout, group, &section);
}

static void show_group(odds_layout *layout, const odds_result_group *group)
{
    bool summary = layout->view == ODDS_VIEW_SUMMARY && !group->joints;
    odds_grid grid;
    if (is_two_way(group)) {
        if (group->count > 1 && odds_parts_come_and_go(group))
            show_plainly(layout, group, false);
        show_two_ways(layout, group);
    } else if ((!summary || odds_layout_is_by_chart(layout)) &&
               odds_grid_find(layout, group, &grid)) {
        show_grids(layout, group, &grid);
    } else {
        show_plainly(layout, group, summary);
        if (!summary)
            show_outcomes_too(layout, group);
    }
}

/* The one table of a spreadsheet, whose group has every result. */
static void show_spreadsheet(odds_layout *layout, const odds_result_group *group)
{
    odds_subject subject = {.group = group};
    odds_fill_fn *fill = odds_fill_records;
    odds_grid grid;
    odds_section section;
    bool compact = group->name && group->count > 1 && !group->simulated;
    for (size_t i = 0; i < group->count; i++)
        compact &= !odds_result_is_joint(group->results[i]);
    if (layout->view == ODDS_VIEW_SUMMARY) {
        fill = odds_fill_summary;
    } else if (compact && !group->conditional && odds_grid_find(layout, group, &grid)) {
        subject = grid_subject(layout, group, &grid, grid_figures(layout, group), true);
        fill = odds_fill_grid;
    } else if (compact) {
        subject.bins = sweep_columns(layout, group, MOST_CSV_COLUMNS);
        fill = subject.bins.width ? odds_fill_records : odds_fill_sweep;
    }
    if (!odds_section_begin(layout, &section))
        return;
    odds_section_list(layout, &section, fill, subject)->main = true;
    odds_section_finish(layout, &section);
}

/* ---- The report ---- */

static void show_results(odds_layout *layout)
{
    size_t count = 0;
    odds_result_group *groups = odds_result_groups_find(layout, &count);
    for (size_t i = 0; i < count && !layout->finished; i++) {
        if (odds_result_group_open(layout, &groups[i], layout->view))
            (odds_layout_is_one_table(layout) ? show_spreadsheet : show_group)(layout, &groups[i]);
        odds_result_group_close(layout, &groups[i]);
    }
}

static void show_tables(odds_layout *layout, size_t from, size_t end)
{
    for (size_t i = from; i < end; i++) {
        if (odds_table_is_shown(layout->report->tables[i]))
            odds_own_table_show(layout, layout->report->tables[i]);
    }
}

/* The table that CSV holds in place of the results, or NULL. Asking for a view is asking for the
 * results, which alone have one. */
static const odds_table *find_csv_table(const odds_layout *layout)
{
    const odds_report *report = layout->report;
    const odds_table *first = NULL;
    if (report->result_count > 0 && layout->view != ODDS_VIEW_EXACTLY)
        return NULL;
    for (size_t i = 0; i < report->table_count; i++) {
        const odds_table *table = report->tables[i];
        if (table->style.in_csv && table->row_count > 0)
            return table;
        if (!first && odds_table_is_shown(table))
            first = table;
    }
    return report->tables_lead || report->result_count == 0 ? first : NULL;
}

/* How many of the report's tables go before its results. Rules side by side want their chart early,
 * so on a screen only one table leads it, and not even that if it is a short list of how they
 * differ. */
static size_t count_leading(const odds_layout *layout)
{
    const odds_report *report = layout->report;
    if (!report->tables_lead || !odds_layout_is_by_chart(layout))
        return report->tables_lead ? report->table_count : 0;
    size_t count = 0;
    for (size_t i = 0; i < report->table_count; i++) {
        const odds_table *table = report->tables[i];
        if (odds_table_is_shown(table) && count == 0 && report->side_by_side && table->sideways)
            return 0;
        if (odds_table_is_shown(table) && (count == 0 || !report->side_by_side))
            count = i + 1;
    }
    return count;
}

static void find_method(odds_layout *layout)
{
    const odds_report *report = layout->report;
    layout->trials = report->trials;
    layout->yes_or_no = odds_results_are_yes_or_no((const odds_result *const *)report->results,
                                                   report->result_count);
    for (size_t i = 0; i < report->result_count; i++) {
        const odds_result *result = report->results[i];
        layout->fractions |= result->dist->kind->exact;
        if (result->simulated && (layout->trials == 0 || result->counts.trials < layout->trials))
            layout->trials = result->counts.trials;
    }
    for (size_t i = 0; report->result_count == 0 && i < report->table_count; i++) {
        const odds_table *table = report->tables[i];
        for (size_t k = 0; k < table->row_count * table->column_count; k++)
            layout->fractions |=
                table->cells[k].kind == ODDS_CELL_CHANCE && table->cells[k].chance.kind->exact;
    }
}

void odds_layout_report(odds_layout *layout)
{
    find_method(layout);
    if (odds_layout_is_one_table(layout)) {
        const odds_table *table = find_csv_table(layout);
        if (table)
            odds_own_table_show(layout, table);
        else
            show_results(layout);
        return;
    }
    size_t leading = count_leading(layout);
    show_tables(layout, 0, leading);
    show_results(layout);
    show_tables(layout, leading, layout->report->table_count);
}
