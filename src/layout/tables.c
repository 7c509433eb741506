#include "layout/tables.h"

#include "layout/combinations.h"
#include "layout/wording.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A joint with more outcomes has no cumulative chances in CSV, since each takes a pass. */
#define MOST_ADDED_UP 5000

odds_section_table *odds_section_list(odds_layout *layout, odds_section *section,
                                      odds_fill_fn *fill, odds_subject subject)
{
    odds_subject *copy = odds_layout_new(layout, 1, sizeof *copy);
    odds_section_table *listings =
        odds_layout_grow(layout, section->listings, &section->listing_capacity,
                         section->listing_count + 1, sizeof *listings);
    if (!copy || !listings)
        return &layout->spare;
    *copy = subject;
    section->listings = listings;
    listings[section->listing_count] = (odds_section_table){.fill = fill, .subject = copy};
    return &listings[section->listing_count++];
}

/* ---- Runs of cells that several tables share. A NULL result gives their headings. ---- */

static bool are_bands(const odds_bins *bins)
{
    return bins->count > 0 && bins->items[0].kind == ODDS_BIN_BAND;
}

static void head_bins(odds_rows *rows, const odds_subject *subject)
{
    odds_put_words(rows, are_bands(&subject->bins)
                             ? "Result"
                             : odds_wording_unit(rows->layout, subject->group));
}

static void put_bin(odds_rows *rows, const odds_subject *subject, const odds_bin *bin)
{
    odds_digits digits;
    rows->put(rows, bin->name ? ODDS_ENTRY_WORDS : ODDS_ENTRY_DIGITS,
              odds_bin_label(bin, subject->group->view, &digits));
}

/* The cells that say which result a row is of. */
static void put_identity(odds_rows *rows, const odds_result_group *group, const odds_result *result)
{
    if (!group->name || group->axis_count == 0) {
        bool swept = result && odds_result_next_axis(result, NULL);
        odds_put_words(rows, !result ? "Name" : swept ? result->series : result->name);
    }
    for (size_t i = 0; i < group->axis_count; i++) {
        if (result)
            odds_put_cell(rows, odds_result_setting(result, group->axes[i]));
        else
            odds_put_words(rows, odds_wording_input(rows->layout, group->axes[i]));
    }
}

/* A screen has little room for names, and has put what they share in the title. */
static const char **screen_labels(odds_rows *rows, const odds_result_group *group)
{
    const char *shared = NULL;
    return rows->layout->medium == ODDS_MEDIUM_SCREEN
               ? odds_wording_short_labels(rows->layout, group, &shared)
               : NULL;
}

static void put_chance(odds_rows *rows, const odds_bin *bin, odds_figures *figures)
{
    const odds_reading *reading = figures ? odds_bin_read(bin, figures) : NULL;
    odds_put_percent(rows, reading ? &reading->figure : NULL,
                     reading ? odds_result_decimals(figures->result) : 0);
    odds_put_fraction(rows, reading ? &reading->figure.chance : NULL);
}

static void put_given(odds_rows *rows, const odds_result_group *group, const odds_result *result)
{
    if (!group->conditional)
        return;
    if (!result) {
        odds_put_paired_heading(rows, "Given");
        return;
    }
    odds_figure given = {.p = 1, .possible = true, .certain = true};
    if (result->given.kind)
        given = odds_figure_of(&result->given, result->simulated ? result->counts.attempts : 0);
    odds_put_percent(rows, &given, odds_result_decimals(result));
    odds_put_fraction(rows, &given.chance);
}

/* The mean of a yes or a no is the chance of yes. NULL figures leave the cell blank. */
static void put_mean(odds_rows *rows, const odds_result_group *group, odds_figures *figures)
{
    if (figures && group->yes_or_no)
        odds_put_percent(rows, &odds_figures_range(figures, 1, 1)->figure,
                         odds_result_decimals(figures->result));
    else
        odds_put_number(rows, figures ? odds_dist_mean(figures->result->dist) : NAN,
                        figures ? odds_mean_decimals(figures->result) : 0);
}

static void put_interval(odds_rows *rows, double low, double high, int decimals, bool percent)
{
    if (odds_rows_in_full(rows)) {
        odds_put_number(rows, low, 0);
        odds_put_number(rows, high, 0);
    } else {
        odds_put_digits(rows,
                        isnan(low) ? "" : odds_digits_interval(low, high, decimals, percent).text);
    }
}

static void head_evidence(odds_rows *rows, bool with_exact)
{
    if (odds_rows_in_full(rows)) {
        odds_put_words(rows, "Low");
        odds_put_words(rows, "High");
    } else {
        odds_put_words(rows, "95% interval");
    }
    if (with_exact)
        odds_put_words(rows, "Exact");
}

static void put_evidence(odds_rows *rows, const odds_reading *reading, int decimals,
                         bool with_exact)
{
    put_interval(rows, reading->simulated ? reading->low : NAN,
                 reading->simulated ? reading->high : NAN, decimals, true);
    if (with_exact)
        odds_put_percent(rows, reading->has_exact ? &reading->exact : NULL, decimals);
}

static void put_mean_evidence(odds_rows *rows, const odds_result_group *group,
                              odds_figures *figures)
{
    const odds_result *result = figures->result;
    if (group->yes_or_no) {
        put_evidence(rows, odds_figures_range(figures, 1, 1), odds_result_decimals(result),
                     group->has_exact);
        return;
    }
    odds_summary summary = {.mean = NAN};
    int decimals = odds_mean_decimals(result);
    if (result->simulated)
        odds_result_summary(result, &summary);
    put_interval(rows, summary.mean - summary.margin, summary.mean + summary.margin, decimals,
                 false);
    if (group->has_exact)
        odds_put_number(rows, result->exact ? odds_dist_mean(result->exact) : NAN, decimals);
}

/* ---- The tables ---- */

void odds_fill_bars(odds_rows *rows, const odds_subject *subject)
{
    const odds_bins *bins = &subject->bins;
    odds_figures *figures = &subject->group->figures[0];
    const odds_result *result = figures->result;
    int decimals = odds_result_decimals(result);
    /* A full bar is certainty for bands and for yes or no, and the likeliest row otherwise. */
    double full = are_bands(bins) || subject->group->yes_or_no;
    for (size_t i = 0; rows->bar && i < bins->count && full < 1; i++)
        full = fmax(full, odds_bin_read(&bins->items[i], figures)->figure.p);

    head_bins(rows, subject);
    odds_put_words(rows, odds_view_heading(subject->group->view));
    if (result->simulated)
        head_evidence(rows, result->exact != NULL);
    if (rows->bar)
        rows->bar(rows, 0, false);
    odds_put_fraction_text(rows, "Fraction");
    rows->end_row(rows);
    for (size_t i = 0; i < bins->count && odds_rows_wanted(rows); i++) {
        const odds_reading *reading = odds_bin_read(&bins->items[i], figures);
        put_bin(rows, subject, &bins->items[i]);
        odds_put_percent(rows, &reading->figure, decimals);
        if (result->simulated)
            put_evidence(rows, reading, decimals, result->exact != NULL);
        if (rows->bar)
            rows->bar(rows, reading->figure.p / full, result->simulated || rows->layout->fractions);
        odds_put_fraction(rows, &reading->figure.chance);
        rows->end_row(rows);
    }
}

static void put_dice(odds_rows *rows, const odds_effort *effort)
{
    if (effort->known && effort->least == effort->most)
        odds_put_whole(rows, effort->least);
    else
        odds_put_number(rows, effort->known ? effort->mean : NAN, 2);
}

static bool is_dice_count(const odds_result_group *group, const char *input)
{
    for (size_t i = 0; i < group->count; i++) {
        const odds_cell *value = odds_result_setting(group->results[i], input);
        const odds_effort *effort = &group->results[i]->effort;
        if (value->kind != ODDS_CELL_WHOLE || !effort->known || value->whole != effort->least ||
            value->whole != effort->most)
            return false;
    }
    return true;
}

/* The inputs that change with a sweep, such as the column reached, ending with NULL. */
static const char **find_followers(odds_rows *rows, const odds_result_group *group)
{
    const odds_result *first = group->results[0];
    const char **names = odds_layout_new(rows->layout, first->setting_count + 1, sizeof *names);
    for (size_t i = 0, count = 0; names && group->name && i < first->setting_count; i++) {
        const char *name = first->settings[i].name;
        if (first->settings[i].axis == 0 && !odds_result_group_shares(group, name) &&
            !is_dice_count(group, name))
            names[count++] = name;
    }
    return names;
}

void odds_fill_sweep(odds_rows *rows, const odds_subject *subject)
{
    const odds_result_group *group = subject->group;
    const char **followers = find_followers(rows, group);
    if (!followers)
        return;
    put_identity(rows, group, NULL);
    for (const char **name = followers; *name; name++)
        odds_put_words(rows, *name);
    for (size_t k = 0; k < subject->bins.count; k++)
        odds_put_paired_heading(rows,
                                odds_bin_title(rows->layout, &subject->bins.items[k], group->view));
    if (!group->only_names)
        odds_put_paired_heading(rows, odds_wording_mean_heading(rows->layout, group));
    put_given(rows, group, NULL);
    if (group->effort_known)
        odds_put_words(rows, "Dice rolled");
    rows->end_row(rows);
    for (size_t i = 0; i < group->count && odds_rows_wanted(rows); i++) {
        const odds_result *result = group->results[i];
        put_identity(rows, group, result);
        for (const char **name = followers; *name; name++)
            odds_put_cell(rows, odds_result_setting(result, *name));
        for (size_t k = 0; k < subject->bins.count; k++)
            put_chance(rows, &subject->bins.items[k], &group->figures[i]);
        if (!group->only_names) {
            put_mean(rows, group, &group->figures[i]);
            odds_put_mean_fraction(rows, result);
        }
        put_given(rows, group, result);
        if (group->effort_known)
            put_dice(rows, &result->effort);
        rows->end_row(rows);
    }
}

/* A result with no bands has no column in a table of them. */
static bool has_column(const odds_subject *subject, size_t member)
{
    return !are_bands(&subject->bins) || subject->group->results[member]->band_count > 0;
}

void odds_fill_side_by_side(odds_rows *rows, const odds_subject *subject)
{
    const odds_result_group *group = subject->group;
    const char **labels = screen_labels(rows, group);
    if (odds_view_is_cumulative(subject->group->view))
        odds_put_words(rows, odds_view_heading(subject->group->view));
    else
        head_bins(rows, subject);
    for (size_t i = 0; i < group->count; i++)
        if (has_column(subject, i))
            odds_put_paired_heading(rows, labels ? labels[i]
                                                 : odds_wording_label(rows->layout, group, i));
    rows->end_row(rows);
    for (size_t k = 0; k < subject->bins.count && odds_rows_wanted(rows); k++) {
        put_bin(rows, subject, &subject->bins.items[k]);
        for (size_t i = 0; i < group->count; i++)
            if (has_column(subject, i))
                put_chance(rows, &subject->bins.items[k], &group->figures[i]);
        rows->end_row(rows);
    }
}

static void put_spread(odds_rows *rows, const odds_result *result)
{
    odds_summary summary = {0};
    bool known = odds_result_summary(result, &summary);
    odds_interval reach = known ? odds_result_reach(result) : (odds_interval){0};
    const int64_t wholes[] = {summary.least, summary.lower_quartile, summary.median,
                              summary.upper_quartile, summary.most};
    odds_put_number(rows, known ? summary.deviation : NAN, odds_result_decimals(result));
    for (size_t i = 0; i < ODDS_COUNT(wholes); i++) {
        bool endless = (i == 0 && reach.low != wholes[i]) ||
                       (i + 1 == ODDS_COUNT(wholes) && reach.high != wholes[i]);
        if (known && !endless)
            odds_put_whole(rows, wholes[i]);
        else
            odds_put_digits(rows, known && !odds_rows_in_full(rows) ? "endless" : "");
    }
}

void odds_fill_summary(odds_rows *rows, const odds_subject *subject)
{
    static const char *const headings[] = {"Deviation", "Least",          "Lower quartile",
                                           "Median",    "Upper quartile", "Most"};
    const odds_result_group *group = subject->group;
    const char **labels = group->axis_count == 0 ? screen_labels(rows, group) : NULL;
    bool spread = !group->yes_or_no;
    put_identity(rows, group, NULL);
    odds_put_paired_heading(rows, odds_wording_mean_heading(rows->layout, group));
    if (group->simulated)
        head_evidence(rows, group->has_exact);
    for (size_t i = 0; spread && i < ODDS_COUNT(headings); i++)
        odds_put_words(rows, headings[i]);
    put_given(rows, group, NULL);
    rows->end_row(rows);
    for (size_t i = 0; i < group->count && odds_rows_wanted(rows); i++) {
        const odds_result *result = group->results[i];
        if (labels)
            odds_put_words(rows, labels[i]);
        else
            put_identity(rows, group, result);
        put_mean(rows, group, &group->figures[i]);
        odds_put_mean_fraction(rows, result);
        if (group->simulated)
            put_mean_evidence(rows, group, &group->figures[i]);
        if (spread)
            put_spread(rows, result);
        put_given(rows, group, result);
        rows->end_row(rows);
    }
}

void odds_fill_intervals(odds_rows *rows, const odds_subject *subject)
{
    const odds_result_group *group = subject->group;
    bool with_exact = group->has_exact;
    put_identity(rows, group, NULL);
    head_bins(rows, subject);
    odds_put_words(rows, odds_view_heading(subject->group->view));
    head_evidence(rows, with_exact);
    rows->end_row(rows);
    for (size_t i = 0; i < group->count && odds_rows_wanted(rows); i++) {
        const odds_result *result = group->results[i];
        int decimals = odds_result_decimals(result);
        for (size_t k = 0; result->simulated && k < subject->bins.count; k++) {
            const odds_bin *bin = &subject->bins.items[k];
            const odds_reading *reading = odds_bin_read(bin, &group->figures[i]);
            if (!reading || !reading->figure.possible)
                continue;
            put_identity(rows, group, result);
            put_bin(rows, subject, bin);
            odds_put_percent(rows, &reading->figure, decimals);
            put_evidence(rows, reading, decimals, with_exact);
            rows->end_row(rows);
        }
        if (group->only_names)
            continue;
        put_identity(rows, group, result);
        odds_put_words(rows, group->yes_or_no ? "yes" : "mean");
        put_mean(rows, group, &group->figures[i]);
        put_mean_evidence(rows, group, &group->figures[i]);
        rows->end_row(rows);
    }
}

/* ---- Records ---- */

static void put_trials(odds_rows *rows, const odds_result *result, const odds_reading *reading)
{
    const uint64_t counts[] = {reading->count, result->counts.trials, result->seed};
    for (size_t i = 0; i < ODDS_COUNT(counts); i++)
        odds_put_digits(rows, result->simulated ? odds_digits_of("%" PRIu64, counts[i]).text : "");
}

/* The columns that joints add to the records: one for each name that a part has. */
typedef struct part_columns {
    odds_index names;
    bool added_up; /* The view is cumulative, so a joint's plain chances need a column too. */
} part_columns;

static void head_parts(odds_rows *rows, const odds_result_group *group, part_columns *out)
{
    for (size_t i = 0; i < group->count && !group->listed; i++) {
        const odds_joint *joint = group->results[i]->joint;
        if (!odds_result_is_joint(group->results[i]))
            continue;
        out->added_up = odds_view_is_cumulative(group->view);
        for (size_t k = 0; k < joint->part_count; k++) {
            size_t known = out->names.count;
            const char *name = joint->parts[k];
            if (odds_layout_number(rows->layout, &out->names, name, strlen(name) + 1) == known)
                odds_put_words(rows, name);
        }
    }
    if (out->added_up)
        odds_put_words(rows, "Chance");
}

/* `values` is NULL for a result that is no joint. */
static void put_parts(odds_rows *rows, const part_columns *columns, const odds_joint *joint,
                      const int64_t *values, double chance)
{
    for (size_t i = 0; i < columns->names.count; i++) {
        const char *name = odds_index_key(&columns->names, i);
        size_t part = 0;
        while (values && part < joint->part_count && strcmp(joint->parts[part], name) != 0)
            part++;
        if (values && part < joint->part_count)
            odds_put_whole(rows, values[part]);
        else
            odds_put_digits(rows, "");
    }
    if (columns->added_up)
        odds_put_number(rows, chance, 0);
}

/* The chance that every part is at least, or at most, what it is in one outcome. */
static const odds_reading *add_up_joint(odds_figures *figures, odds_view view,
                                        const int64_t *values, odds_interval *box)
{
    const odds_joint *joint = figures->result->joint;
    if (!box || figures->result->dist->count > MOST_ADDED_UP)
        return NULL;
    for (size_t i = 0; i < joint->part_count; i++)
        box[i] = view == ODDS_VIEW_AT_LEAST ? (odds_interval){values[i], INT64_MAX}
                                            : (odds_interval){INT64_MIN, values[i]};
    return odds_figures_boxes(figures, joint, box, 1, true);
}

static void put_records(odds_rows *rows, const odds_result_group *group, odds_figures *figures,
                        const part_columns *columns)
{
    const odds_result *result = figures->result;
    const odds_joint *joint = odds_result_is_joint(result) ? result->joint : NULL;
    odds_interval *box =
        joint ? odds_layout_new(rows->layout, joint->part_count, sizeof *box) : NULL;
    odds_figure band = {0};
    for (size_t k = 0, bands_begun = 0; k < result->dist->count && odds_rows_wanted(rows); k++) {
        int64_t value = result->dist->values[k];
        const int64_t *values = joint ? &joint->values[k * joint->part_count] : NULL;
        while (bands_begun < result->band_count && result->bands[bands_begun].from <= value)
            band.p = odds_figures_band(figures, bands_begun++)->figure.p;
        const odds_reading *reading = odds_figures_range(figures, value, value),
                           unknown = {.figure.p = NAN};
        put_identity(rows, group, result);
        if (joint)
            odds_put_words(rows, odds_combination_name(rows->layout, joint, values));
        else
            odds_put_whole(rows, value);
        put_parts(rows, columns, joint, values, odds_dist_p(result->dist, k));
        if (joint && columns->added_up && !rows->words_only)
            reading = add_up_joint(figures, group->view, values, box);
        reading = reading ? reading : &unknown;
        odds_put_percent(rows, &reading->figure, 0);
        odds_put_fraction(rows, &reading->figure.chance);
        if (group->simulated) {
            put_evidence(rows, reading, 0, group->has_exact);
            put_trials(rows, result, reading);
        }
        if (group->banded) {
            odds_put_words(rows, bands_begun ? result->bands[bands_begun - 1].name : "");
            odds_put_percent(rows, bands_begun ? &band : NULL, 0);
        }
        put_given(rows, group, result);
        rows->end_row(rows);
    }
}

void odds_fill_records(odds_rows *rows, const odds_subject *subject)
{
    const odds_result_group *group = subject->group;
    const char *heading = odds_view_heading(group->view);
    part_columns columns = {0};
    put_identity(rows, group, NULL);
    odds_put_words(rows, "Outcome");
    head_parts(rows, group, &columns);
    odds_put_words(rows, heading);
    odds_put_fraction_text(rows, "Fraction");
    if (group->simulated) {
        head_evidence(rows, group->has_exact);
        odds_put_words(rows, "Count");
        odds_put_words(rows, "Trials");
        odds_put_words(rows, "Seed");
    }
    if (group->banded) {
        odds_put_words(rows, "Result");
        odds_put_words(rows, odds_layout_phrase(rows->layout, "%s (result)", heading));
    }
    put_given(rows, group, NULL);
    rows->end_row(rows);
    for (size_t i = 0; i < group->count; i++)
        put_records(rows, group, &group->figures[i], &columns);
    odds_index_free(rows->layout->ctx, &columns.names);
}

/* ---- Grids ---- */

/* The rows of one grid: of a bin, or with NULL of the mean. */
static void put_grid_rows(odds_rows *rows, const odds_subject *subject, const odds_bin *bin)
{
    const odds_grid *grid = subject->grid;
    const odds_result_group *group = subject->group;
    const char *figure = !grid->members ? odds_view_heading(rows->layout->view)
                         : bin          ? odds_bin_heading(rows->layout, bin, group->view)
                                        : odds_wording_mean_heading(rows->layout, group);
    for (size_t row = 0; row < grid->rows && odds_rows_wanted(rows); row++) {
        if (odds_rows_in_full(rows))
            odds_put_words(rows, figure);
        odds_put_words(rows, grid->row_names[row]);
        for (size_t column = 0; column < grid->columns; column++) {
            size_t cell = row * grid->columns + column,
                   member = grid->members ? grid->members[cell] : 0;
            odds_figures *figures = member == ODDS_ABSENT ? NULL : &group->figures[member];
            if (bin || !grid->members) {
                put_chance(rows, bin ? bin : &subject->bins.items[cell], figures);
            } else {
                put_mean(rows, group, figures);
                odds_put_mean_fraction(rows, figures ? figures->result : NULL);
            }
        }
        rows->end_row(rows);
    }
}

void odds_fill_grid(odds_rows *rows, const odds_subject *subject)
{
    if (odds_rows_in_full(rows))
        odds_put_words(rows, "Figure");
    odds_put_words(rows, subject->corner);
    for (size_t column = 0; column < subject->grid->columns; column++)
        odds_put_paired_heading(rows, subject->grid->column_names[column]);
    rows->end_row(rows);
    if (!subject->grid->members) {
        put_grid_rows(rows, subject, NULL);
        return;
    }
    if (subject->with_mean)
        put_grid_rows(rows, subject, NULL);
    for (size_t k = 0; k < subject->bins.count; k++)
        put_grid_rows(rows, subject, &subject->bins.items[k]);
}
