#include "layout/charts.h"

#include "layout/wording.h"

#include <inttypes.h>
#include <string.h>

#define MOST_OUTCOMES 200 /* Across a plot. */
#define MOST_BARS 60      /* Of several series in a plot; more are drawn as lines. */
#define MOST_SCREEN_COLUMNS 500

static odds_point bin_point(const odds_bin *bin, odds_figures *figures)
{
    return odds_point_of_reading(odds_bin_read(bin, figures));
}

/* Its range is the interval of a simulation, and otherwise the middle half of the rolls. */
static odds_point mean_point(const odds_result_group *group, size_t member)
{
    const odds_result *result = group->results[member];
    odds_summary summary;
    if (group->yes_or_no)
        return odds_point_of_reading(odds_figures_range(&group->figures[member], 1, 1));
    if (!odds_result_summary(result, &summary))
        return (odds_point){0};
    return (odds_point){
        .present = true,
        .figure.p = summary.mean,
        .has_range = true,
        .low = result->simulated ? summary.mean - summary.margin : (double)summary.lower_quartile,
        .high = result->simulated ? summary.mean + summary.margin : (double)summary.upper_quartile,
        .has_exact = result->exact != NULL,
        .exact = result->exact ? odds_dist_mean(result->exact) : 0,
    };
}

static void measure_chances(odds_plot *plot, const odds_result_group *group)
{
    plot->chances = true;
    plot->decimals = odds_result_decimals(group->results[0]);
    plot->value_title = !odds_view_is_cumulative(group->view) ? "Chance"
                        : group->view == ODDS_VIEW_AT_LEAST   ? "Chance of at least this"
                                                              : "Chance of at most this";
    if (group->simulated && plot->kind != ODDS_PLOT_HEAT)
        plot->remark = group->has_exact ? "Whiskers are 95% intervals; rings are exact."
                                        : "Whiskers are 95% intervals.";
}

static void measure_means(odds_layout *layout, odds_plot *plot, const odds_result_group *group)
{
    measure_chances(plot, group);
    plot->chances = group->yes_or_no;
    plot->decimals = group->yes_or_no ? plot->decimals : odds_mean_decimals(group->results[0]);
    plot->value_title = odds_wording_mean_heading(layout, group);
}

static uint32_t colour_of_name(const odds_result_group *group, size_t index, size_t count)
{
    return group->joints ? odds_colour_of_series(index) : odds_colour_of_band(index, count);
}

/* ---- Outcomes across the plot ---- */

/* A bin at either end is named for its place on the axis, not for its faint tail. */
static const char *name_column(odds_layout *layout, const odds_bins *bins, size_t at,
                               odds_view view)
{
    const odds_bin *bin = &bins->items[at];
    int64_t name = view == ODDS_VIEW_AT_MOST ? bin->high : bin->low;
    if (bin->name)
        return bin->name;
    if (bins->width == 1)
        name = bins->first_multiple + (int64_t)at;
    else if (at == 0 && bins->count > 1 && view != ODDS_VIEW_AT_MOST)
        name = !bins->width                                     ? bin->high
               : bin[1].low >= INT64_MIN + (int64_t)bins->width ? bin[1].low - (int64_t)bins->width
                                                                : name;
    bool open = bin->high == INT64_MAX && bin->low < INT64_MAX && !odds_view_is_cumulative(view);
    return odds_layout_phrase(layout, "%" PRId64 "%s", name, open ? "+" : "");
}

static void name_outcomes(odds_layout *layout, odds_plot *plot, const odds_result_group *group,
                          const odds_bins *bins)
{
    measure_chances(plot, group);
    plot->phase = bins->first_multiple;
    plot->column_title = odds_wording_unit(layout, group);
    if (bins->width > 1)
        plot->column_title = odds_layout_phrase(layout, "%s, in ranges of %" PRIu64,
                                                plot->column_title, bins->width);
    for (size_t k = 0; k < bins->count; k++)
        plot->columns[k] = name_column(layout, bins, k, group->view);
}

/* One result's bars, coloured by the band that each starts in. */
static odds_plot *chart_banded(odds_layout *layout, const odds_result_group *group,
                               const odds_bins *bins)
{
    const odds_result *result = group->results[0];
    odds_bins bands = odds_bins_of_bands(layout, group);
    odds_plot *plot = odds_plot_new(layout, ODDS_PLOT_STACKS, bands.count, bins->count);
    if (!plot)
        return NULL;
    name_outcomes(layout, plot, group, bins);
    for (size_t band = 0; band < bands.count; band++) {
        const odds_figure *figure = &odds_figures_band(group->figures, band)->figure;
        plot->series[band] = odds_layout_phrase(
            layout, "%s: %s", odds_bin_title(layout, &bands.items[band], group->view),
            odds_digits_percent(figure, 1).text);
        plot->colours[band] = odds_colour_of_band(band, bands.count);
    }
    for (size_t k = 0, band = 0; k < bins->count; k++) {
        while (band + 1 < bands.count && result->bands[band + 1].from <= bins->items[k].low)
            band++;
        *odds_plot_point(plot, band, k) = bin_point(&bins->items[k], group->figures);
    }
    return odds_plot_finish(plot);
}

odds_plot *odds_chart_outcomes(odds_layout *layout, const odds_result_group *group)
{
    if (!odds_layout_has_plots(layout))
        return NULL;
    odds_bins bins = odds_bins_of_axis(layout, group, MOST_OUTCOMES, false);
    if (group->count == 1 && group->banded && group->results[0]->band_count <= ODDS_MOST_SERIES)
        return chart_banded(layout, group, &bins);
    bool bars = group->count == 1 || (group->count <= 4 && group->count * bins.count <= MOST_BARS);
    /* A line from one listed outcome to the next would pass over impossible ones. */
    if (!bars && bins.width == 0)
        bins = odds_bins_of_axis(layout, group, MOST_OUTCOMES, true);
    odds_plot *plot =
        odds_plot_new(layout, bars ? ODDS_PLOT_BARS : ODDS_PLOT_LINES, group->count, bins.count);
    const char *shared = NULL, **labels = odds_wording_short_labels(layout, group, &shared);
    if (!plot || !labels)
        return NULL;
    name_outcomes(layout, plot, group, &bins);
    for (size_t i = 0; i < group->count; i++) {
        plot->series[i] = group->count > 1 ? labels[i] : NULL;
        for (size_t k = 0; k < bins.count; k++) {
            odds_point point = bin_point(&bins.items[k], &group->figures[i]);
            /* An outcome that cannot happen, or never came up, has no mark. */
            point.present = point.has_range ? point.figure.p > 0 : point.figure.possible;
            *odds_plot_point(plot, i, k) = point;
        }
    }
    return odds_plot_finish(plot);
}

/* ---- Results across the plot ---- */

static odds_plot *plot_across_results(odds_layout *layout, const odds_result_group *group,
                                      odds_plot_kind kind, size_t series)
{
    if (layout->medium == ODDS_MEDIUM_SCREEN && group->count > MOST_SCREEN_COLUMNS)
        return NULL;
    odds_plot *plot = odds_plot_new(layout, kind, series, group->count);
    const char *shared = NULL;
    if (!plot || !(plot->columns = odds_wording_axis_labels(layout, group, &shared)))
        return NULL;
    if (group->axis_count == 1 && group->name) {
        const odds_cell *first = odds_result_setting(group->results[0], group->axes[0]);
        plot->column_title = odds_wording_input(layout, group->axes[0]);
        plot->phase = first->kind == ODDS_CELL_WHOLE ? first->whole : 0;
    }
    return plot;
}

/* Only a sweep of numbers has anything between its values for a line to stand for. */
static bool is_sweep_of_numbers(const odds_result_group *group)
{
    return group->axis_count == 1 && group->name &&
           odds_result_setting(group->results[0], group->axes[0])->kind != ODDS_CELL_TEXT;
}

static odds_plot *chart_lone_names(odds_layout *layout, const odds_result_group *group,
                                   const odds_bins *names)
{
    odds_plot *plot = odds_plot_new(layout, ODDS_PLOT_BARS, 1, names->count);
    if (!plot)
        return NULL;
    measure_chances(plot, group);
    for (size_t k = 0; k < names->count; k++) {
        plot->columns[k] = names->items[k].name;
        plot->points[k] = bin_point(&names->items[k], group->figures);
        plot->points[k].colour = group->joints ? 0 : odds_colour_of_band(k, names->count);
    }
    return odds_plot_finish(plot);
}

odds_plot *odds_chart_names(odds_layout *layout, const odds_result_group *group,
                            const odds_bins *names)
{
    if (group->count == 1)
        return chart_lone_names(layout, group, names);
    /* Neither cumulative chances nor intervals can be stacked. */
    odds_plot_kind kind = ODDS_PLOT_STACKS;
    if (odds_view_is_cumulative(group->view))
        kind = is_sweep_of_numbers(group) ? ODDS_PLOT_LINES : ODDS_PLOT_BARS;
    else if (group->simulated)
        kind = is_sweep_of_numbers(group) && names->count * group->count > MOST_BARS
                   ? ODDS_PLOT_LINES
                   : ODDS_PLOT_BARS;
    odds_plot *plot = plot_across_results(layout, group, kind, names->count);
    if (!plot)
        return NULL;
    measure_chances(plot, group);
    bool shared = odds_bins_are_shared(names, group);
    for (size_t k = 0; k < names->count; k++) {
        plot->series[k] = names->items[k].name;
        if (shared)
            plot->colours[k] = colour_of_name(group, k, names->count);
        for (size_t i = 0; i < group->count; i++)
            *odds_plot_point(plot, k, i) = bin_point(&names->items[k], &group->figures[i]);
    }
    return odds_plot_finish(plot);
}

/* A box reaches only as far as an endless tail can be seen. */
static void add_box(const odds_result_group *group, size_t member, odds_point *point)
{
    odds_result_group one = {.results = &group->results[member], .count = 1};
    odds_interval shown = odds_bins_span(&one);
    point->least = (double)shown.low;
    point->most = (double)shown.high;
    point->median = (double)odds_dist_quantile(one.results[0]->dist, 1, 2);
    point->colour = odds_colour_of_series(group->count <= ODDS_HUES ? member : 0);
}

odds_plot *odds_chart_means(odds_layout *layout, const odds_result_group *group)
{
    bool few = group->count <= MOST_BARS, boxes = few && !group->simulated && !group->yes_or_no;
    odds_plot_kind kind = boxes                                ? ODDS_PLOT_BOXES
                          : !few && is_sweep_of_numbers(group) ? ODDS_PLOT_LINES
                                                               : ODDS_PLOT_BARS;
    odds_plot *plot = plot_across_results(layout, group, kind, 1);
    if (!plot)
        return NULL;
    measure_means(layout, plot, group);
    if (boxes) {
        plot->value_title = odds_wording_unit(layout, group);
        plot->remark = "A box holds the middle half of the rolls; its line is the median, and the "
                       "ring the mean.";
    } else if (!few) {
        plot->remark = NULL;
    }
    for (size_t i = 0; i < group->count; i++) {
        plot->points[i] = mean_point(group, i);
        plot->points[i].has_range &= few;
        if (boxes && plot->points[i].present)
            add_box(group, i, &plot->points[i]);
    }
    return odds_plot_finish(plot);
}

odds_plot *odds_chart_grid(odds_layout *layout, const odds_result_group *group,
                           const odds_grid *grid, const odds_bin *bin)
{
    odds_plot *plot = odds_plot_new_heat(layout, grid);
    if (!plot)
        return NULL;
    if (bin) {
        measure_chances(plot, group);
        plot->value_title = odds_bin_heading(layout, bin, group->view);
    } else {
        measure_means(layout, plot, group);
    }
    plot->series_title = odds_wording_input(layout, group->axes[0]);
    plot->column_title = odds_wording_input(layout, group->axes[1]);
    for (size_t row = 0; row < plot->series_count; row++) {
        for (size_t column = 0; column < plot->column_count; column++) {
            size_t member = grid->members[row * grid->columns + column];
            if (member != ODDS_ABSENT)
                *odds_plot_point(plot, row, column) =
                    bin ? bin_point(bin, &group->figures[member]) : mean_point(group, member);
        }
    }
    return odds_plot_finish(plot);
}

/* ---- Headlines ---- */

static odds_digits chance_of(const odds_bin *bin, odds_figures *figures)
{
    const odds_reading *reading = odds_bin_read(bin, figures);
    return reading ? odds_digits_percent(&reading->figure, ODDS_USUAL_DECIMALS) : (odds_digits){""};
}

static odds_digits mean_of(const odds_result_group *group, size_t member)
{
    if (group->yes_or_no)
        return chance_of(&(odds_bin){.low = 1, .high = 1}, &group->figures[member]);
    return odds_digits_rounded(odds_dist_mean(group->results[member]->dist), ODDS_USUAL_DECIMALS);
}

static void headline_spread(odds_layout *layout, const odds_result_group *group, odds_headline *out)
{
    const odds_result *result = group->results[0];
    odds_interval reach = odds_result_reach(result);
    odds_digits digits =
        odds_digits_rounded(odds_dist_deviation(result->dist), ODDS_USUAL_DECIMALS);
    if (reach.low == 0) {
        odds_figure none = {.p = odds_dist_p(result->dist, 0), .possible = true};
        none.certain = result->dist->count == 1 && !result->cut.kind;
        if (result->simulated)
            odds_figure_doubt(&none, result->counts.trials);
        odds_headline_add(layout, out,
                          group->unit ? odds_layout_phrase(layout, "No %s", group->unit)
                                      : "Chance of 0",
                          odds_digits_percent(&none, ODDS_USUAL_DECIMALS).text, 0);
    } else {
        odds_headline_add(layout, out, "Deviation", digits.text, 0);
    }
    odds_bin range = {.low = reach.low, .high = reach.high};
    odds_headline_add(layout, out, result->simulated ? "Range seen" : "Range",
                      reach.low == INT64_MIN && reach.high == INT64_MAX
                          ? "endless"
                          : odds_bin_label(&range, ODDS_VIEW_EXACTLY, &digits),
                      0);
}

static void headline_one(odds_layout *layout, const odds_result_group *group,
                         const odds_bins *names, odds_headline *out)
{
    out->title = group->name;
    if (group->results[0]->dist->count == 0) {
        odds_headline_add(layout, out, "Outcomes", "none", 0);
        return;
    }
    bool named = group->only_names || (names->count > 0 && names->count < ODDS_MOST_TILES);
    for (size_t k = 0; named && k < names->count; k++)
        odds_headline_add(
            layout, out,
            odds_layout_capital(layout, odds_bin_title(layout, &names->items[k], group->view)),
            chance_of(&names->items[k], group->figures).text,
            group->joints ? 0 : odds_colour_of_band(k, names->count));
    if (group->only_names)
        return;
    odds_headline_add(layout, out, odds_wording_mean_heading(layout, group), mean_of(group, 0).text,
                      0);
    if (!named && !group->yes_or_no)
        headline_spread(layout, group, out);
}

/* The name that matters most: the worst, unless "at most" that would be certain. */
static bool find_main_name(odds_layout *layout, const odds_result_group *group,
                           const odds_bins *names, odds_bin *out)
{
    bool shared = odds_bins_are_shared(names, group), all_banded = names->count > 0;
    for (size_t i = 0; i < group->count; i++)
        all_banded &= group->results[i]->band_count > 0;
    if (group->joints || group->view == ODDS_VIEW_AT_MOST)
        *out = shared ? names->items[0] : (odds_bin){0};
    else if (all_banded && !layout->report->side_by_side)
        *out = odds_bin_of_last_band(layout, group);
    return out->name != NULL;
}

void odds_chart_headline(odds_layout *layout, const odds_result_group *group,
                         const odds_bins *names, odds_headline *out)
{
    if (layout->medium != ODDS_MEDIUM_SCREEN)
        return;
    if (group->count == 1) {
        headline_one(layout, group, names, out);
        return;
    }
    odds_bin main = {0};
    bool named = find_main_name(layout, group, names, &main);
    const char *shared = NULL, **labels = odds_wording_axis_labels(layout, group, &shared);
    for (size_t tile = 0; labels && tile < group->count && tile < ODDS_MOST_TILES; tile++) {
        size_t i = odds_tile_subject(tile, group->count);
        bool keyed = !named && !group->yes_or_no && group->count <= ODDS_MOST_SERIES;
        odds_headline_add(layout, out, labels[i],
                          named ? chance_of(&main, &group->figures[i]).text
                                : mean_of(group, i).text,
                          keyed ? odds_colour_of_series(i) : 0);
    }
    /* The figure comes first, since a phone cuts a long title short. */
    out->title = named ? odds_bin_heading(layout, &main, group->view)
                       : odds_wording_mean_heading(layout, group);
    if (group->axis_count == 1 && group->name)
        out->title = odds_layout_phrase(layout, "%s by %s", out->title,
                                        odds_wording_input(layout, group->axes[0]));
    else if (!group->name && !named && !group->yes_or_no)
        out->title = odds_layout_phrase(layout, "%s of each", out->title);
    if (group->count > ODDS_MOST_TILES)
        out->title = odds_layout_phrase(layout, "%s (%d of %s)", out->title, ODDS_MOST_TILES,
                                        odds_digits_grouped(group->count).text);
    if (group->name || (shared && *shared))
        out->title =
            odds_layout_phrase(layout, "%s: %s", out->title, group->name ? group->name : shared);
}
