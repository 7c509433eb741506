#include "layout/plot.h"

#include <math.h>

#define MOST_SCREEN_CELLS 40 /* Down or across a heat map. */
#define MOST_TICKS 6

/* ---- Colours ---- */

uint32_t odds_colour_of_series(size_t index)
{
    static const uint32_t hues[ODDS_HUES] = {0x3A7FD5, 0xEC8A1C, 0x1C9E83, 0xC7609F, 0x74C4EA,
                                             0xC8452B, 0xD4BB2E, 0x7A64C9, 0x7D8794, 0x8C5A2B};
    return hues[index % ODDS_HUES];
}

uint32_t odds_colour_of_band(size_t index, size_t count)
{
    static const uint32_t harms[] = {0xF5CD5B, 0xF2AB35, 0xE8812A, 0xD9542B, 0xB42A3C, 0x84245C};
    static const unsigned char of_few[][3] = {{3}, {1, 4}, {0, 2, 4}};
    if (count > ODDS_COUNT(harms) + 1)
        return odds_colour_of_series(index);
    if (index == 0)
        return 0x9AA7B8;
    return harms[count - 2 < ODDS_COUNT(of_few) ? of_few[count - 2][index - 1] : index - 1];
}

static double channel(uint32_t colour, int shift)
{
    return (colour >> shift) & 0xFF;
}

/* Five stops of ColorBrewer's scale from yellow to red, which is as clear in grey as in colour. */
uint32_t odds_colour_shade(double share)
{
    static const uint32_t stops[] = {0xFFFFCC, 0xFED976, 0xFD8D3C, 0xE31A1C, 0x800026};
    const size_t spans = ODDS_COUNT(stops) - 1;
    double place = fmin(fmax(share, 0), 1) * (double)spans;
    size_t from = place < (double)spans ? (size_t)place : spans - 1;
    uint32_t colour = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
        double start = channel(stops[from], shift), end = channel(stops[from + 1], shift);
        colour |= (uint32_t)lround(start + (end - start) * (place - (double)from)) << shift;
    }
    return colour;
}

double odds_colour_luminance(uint32_t colour)
{
    static const double shares[] = {0.0722, 0.7152, 0.2126};
    double luminance = 0;
    for (int i = 0; i < 3; i++)
        luminance += shares[i] * pow((channel(colour, 8 * i) / 255 + 0.055) / 1.055, 2.4);
    return luminance;
}

/* ---- Points ---- */

odds_point odds_point_of_figure(const odds_figure *figure)
{
    odds_point point = {.present = true, .figure = *figure};
    point.figure.chance = (odds_chance){0};
    return point;
}

odds_point odds_point_of_reading(const odds_reading *reading)
{
    if (!reading)
        return (odds_point){0};
    odds_point point = odds_point_of_figure(&reading->figure);
    point.has_range = reading->simulated;
    point.low = reading->low;
    point.high = reading->high;
    point.has_exact = reading->has_exact;
    point.exact = reading->exact.p;
    return point;
}

odds_digits odds_point_label(const odds_plot *plot, const odds_point *point, bool is_short)
{
    if (plot->chances)
        return odds_digits_percent(&point->figure, is_short ? 1 : plot->decimals);
    return odds_digits_rounded(point->figure.p, plot->decimals);
}

odds_digits odds_plot_tick(const odds_plot *plot, double value)
{
    return plot->chances ? odds_digits_of("%.6g%%", value * 100) : odds_digits_of("%.10g", value);
}

/* ---- Plots ---- */

odds_plot *odds_plot_new(odds_layout *layout, odds_plot_kind kind, size_t series, size_t columns)
{
    if (series == 0 || columns == 0 || !odds_layout_has_plots(layout))
        return NULL;
    odds_plot *plot = odds_layout_new(layout, 1, sizeof *plot);
    if (!plot)
        return NULL;
    *plot = (odds_plot){.kind = kind,
                        .series_count = series,
                        .column_count = columns,
                        .decimals = ODDS_USUAL_DECIMALS};
    plot->series = odds_layout_new(layout, series, sizeof *plot->series);
    plot->colours = odds_layout_new(layout, series, sizeof *plot->colours);
    plot->columns = odds_layout_new(layout, columns, sizeof *plot->columns);
    plot->points = odds_layout_new(layout, series * columns, sizeof *plot->points);
    for (size_t i = 0; plot->points && i < series; i++)
        plot->colours[i] = odds_colour_of_series(i);
    return plot->points ? plot : NULL;
}

odds_plot *odds_plot_new_heat(odds_layout *layout, const odds_grid *grid)
{
    size_t most = layout->medium == ODDS_MEDIUM_SCREEN ? MOST_SCREEN_CELLS : SIZE_MAX;
    odds_plot *plot = odds_plot_new(layout, ODDS_PLOT_HEAT, grid->rows < most ? grid->rows : most,
                                    grid->columns < most ? grid->columns : most);
    if (!plot)
        return NULL;
    plot->series = grid->row_names;
    plot->columns = grid->column_names;
    if (grid->rows > most || grid->columns > most)
        plot->remark = odds_layout_phrase(
            layout, "Only the first %zu rows and columns are shown; what is saved has them all.",
            most);
    return plot;
}

/* The least of 1, 2 or 5 times a power of ten that is at least `size`. */
static double round_up(double size)
{
    double power = pow(10, floor(log10(size)));
    return power * (size <= power ? 1 : size <= 2 * power ? 2 : size <= 5 * power ? 5 : 10);
}

static void find_scale(odds_plot *plot)
{
    for (size_t column = 0; column < plot->column_count; column++) {
        double base = 0;
        for (size_t series = 0; series < plot->series_count; series++) {
            const odds_point *point = odds_plot_point(plot, series, column);
            double value = point->figure.p;
            if (!point->present || point->margin)
                continue;
            double high = fmax(fmax(value, point->most), point->has_range ? point->high : 0);
            double low = fmin(fmin(value, point->least), point->has_range ? point->low : 0);
            plot->most = fmax(plot->most, base + fmax(high, point->has_exact ? point->exact : 0));
            plot->least = fmin(plot->least, low);
            base += plot->kind == ODDS_PLOT_STACKS ? value : 0;
        }
    }
    if (plot->most - plot->least < 1e-300 || (plot->chances && plot->most > 1))
        plot->most = 1;
    plot->step = round_up((plot->most - plot->least) / MOST_TICKS);
    plot->least = plot->step * floor(plot->least / plot->step + 1e-9);
    plot->most = plot->step * ceil(plot->most / plot->step - 1e-9);
}

odds_plot *odds_plot_finish(odds_plot *plot)
{
    if (!plot)
        return NULL;
    for (size_t i = 0; plot->kind == ODDS_PLOT_HEAT && i < plot->series_count * plot->column_count;
         i++)
        plot->points[i].has_range = plot->points[i].has_exact = false;
    find_scale(plot);
    for (size_t i = 0; i < plot->series_count * plot->column_count; i++) {
        odds_point *point = &plot->points[i];
        if (plot->kind == ODDS_PLOT_HEAT)
            point->colour =
                odds_colour_shade((point->figure.p - plot->least) / (plot->most - plot->least));
        else if (!point->colour)
            point->colour = plot->colours[i / plot->column_count];
    }
    return plot;
}

/* ---- Headlines ---- */

/* The point with the highest figure, or with a sign of -1 the lowest; NULL if there is none. */
static const odds_point *extreme_point(const odds_plot *plot, int sign)
{
    const odds_point *best = NULL;
    for (size_t i = 0; plot && i < plot->series_count * plot->column_count; i++) {
        const odds_point *point = &plot->points[i];
        if (point->present && (!best || sign * point->figure.p > sign * best->figure.p))
            best = point;
    }
    return best;
}

void odds_headline_of_heat(odds_layout *layout, const odds_plot *plot, odds_headline *out)
{
    const odds_point *ends[] = {extreme_point(plot, 1), extreme_point(plot, -1)};
    if (!ends[0] || !ends[1])
        return;
    /* The ends of a part of the grid would pass for those of the whole. */
    const char *among = plot->remark ? " shown" : "";
    out->title = plot->value_title;
    if (ends[0] == ends[1]) {
        odds_headline_add(layout, out, odds_layout_phrase(layout, "The same for all%s", among),
                          odds_point_label(plot, ends[0], false).text, 0);
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        size_t at = (size_t)(ends[i] - plot->points);
        odds_headline_add(layout, out,
                          odds_layout_phrase(layout, "%s%s: %s v %s", i == 0 ? "Highest" : "Lowest",
                                             among, plot->series[at / plot->column_count],
                                             plot->columns[at % plot->column_count]),
                          odds_point_label(plot, ends[i], false).text, 0);
    }
}

size_t odds_tile_subject(size_t tile, size_t count)
{
    return count <= ODDS_MOST_TILES ? tile : tile * (count - 1) / (ODDS_MOST_TILES - 1);
}
