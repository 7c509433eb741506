#include "layout/own_tables.h"

#include "layout/plot.h"
#include "model/settings.h"

#include <math.h>
#include <string.h>

#define MOST_STYLED_COLUMNS 32
#define MOST_PLOTTED_ROWS 500
#define SHORT_NAME 20

static const odds_cell *cell_at(const odds_table *table, size_t row, size_t column)
{
    return &table->cells[row * table->column_count + column];
}

/* ---- The table ---- */

typedef struct column_use {
    bool shown, paired; /* A paired column has a fraction beside each figure. */
} column_use;

static column_use *find_uses(odds_layout *layout, const odds_table *table)
{
    column_use *uses = odds_layout_new(layout, table->column_count, sizeof *uses);
    for (size_t i = 0; uses && i < table->row_count * table->column_count; i++) {
        size_t column = i % table->column_count;
        const odds_cell *cell = &table->cells[i];
        uses[column].shown |= table->columns[column].title && cell->kind != ODDS_CELL_BLANK;
        uses[column].paired |= cell->kind == ODDS_CELL_CHANCE || cell->fraction;
    }
    return uses;
}

static void put_paired(odds_rows *rows, const odds_cell *cell, bool paired)
{
    odds_put_cell(rows, cell);
    if (paired && cell->kind == ODDS_CELL_CHANCE)
        odds_put_fraction(rows, &cell->chance);
    else if (paired)
        odds_put_fraction_text(rows, cell->fraction);
}

/* A line for each column. A first column of names heads the rest. */
static void fill_sideways(odds_rows *rows, const odds_table *table, const column_use *uses)
{
    bool paired = false, headed = false;
    for (size_t column = 0; column < table->column_count; column++)
        paired |= uses[column].paired && rows->layout->fractions;
    for (size_t column = 0; column < table->column_count; column++) {
        if (!uses[column].shown)
            continue;
        if (!headed &&
            (table->row_count == 1 || cell_at(table, 0, column)->kind != ODDS_CELL_TEXT)) {
            for (size_t i = 0; i <= table->row_count * (paired ? 2 : 1); i++)
                odds_put_words(rows, "");
            rows->end_row(rows);
        }
        headed = true;
        odds_put_words(rows, table->columns[column].title);
        for (size_t row = 0; row < table->row_count; row++)
            put_paired(rows, cell_at(table, row, column), paired);
        rows->end_row(rows);
    }
}

static size_t rows_shown(const odds_layout *layout, const odds_table *table)
{
    size_t most = layout->medium == ODDS_MEDIUM_SPREADSHEET ? 0 : table->style.most_rows;
    return most > 0 && most < table->row_count ? most : table->row_count;
}

static void fill_table(odds_rows *rows, const odds_subject *subject)
{
    const odds_table *table = subject->table;
    const column_use *uses = find_uses(rows->layout, table);
    if (!uses)
        return;
    if (table->sideways && !odds_rows_in_full(rows)) {
        fill_sideways(rows, table, uses);
        return;
    }
    for (size_t column = 0; column < table->column_count; column++) {
        if (uses[column].shown)
            (uses[column].paired ? odds_put_paired_heading
                                 : odds_put_words)(rows, table->columns[column].title);
    }
    rows->end_row(rows);
    for (size_t row = 0; row < rows_shown(rows->layout, table) && odds_rows_wanted(rows); row++) {
        for (size_t column = 0; column < table->column_count; column++) {
            if (uses[column].shown)
                put_paired(rows, cell_at(table, row, column), uses[column].paired);
        }
        rows->end_row(rows);
    }
}

/* ---- The columns that a style picks ---- */

typedef struct picked {
    size_t columns[MOST_STYLED_COLUMNS], count;
    size_t stem; /* For a lone column of names: what a headline or a chart leaves off each. */
} picked;

static bool is_nothing(const odds_cell *cell)
{
    return cell->kind == ODDS_CELL_BLANK ||
           (cell->kind == ODDS_CELL_CHANCE && odds_chance_value(&cell->chance) == 0);
}

/* Past the first two, a column that holds nothing is left out, as stalemates mostly are. */
static picked pick_figures(const odds_table *table, uint32_t set)
{
    picked figures = {.count = 0};
    for (size_t column = 0; column < table->column_count && column < MOST_STYLED_COLUMNS;
         column++) {
        if (!(set & ODDS_COLUMN(column)) || !table->columns[column].title)
            continue;
        bool wanted = false;
        for (size_t row = 0; row < table->row_count && !wanted; row++) {
            const odds_cell *cell = cell_at(table, row, column);
            wanted = figures.count < 2 ? cell->kind != ODDS_CELL_BLANK : !is_nothing(cell);
        }
        if (wanted)
            figures.columns[figures.count++] = column;
    }
    return figures;
}

static bool varies(const odds_table *table, size_t column)
{
    for (size_t row = 1; row < table->row_count; row++) {
        if (!odds_cells_equal(cell_at(table, 0, column), cell_at(table, row, column)))
            return true;
    }
    return false;
}

/* The length of "Axe (" where the rows are "Axe (dice 1)", "Axe (dice 2)" and so on; else 0. */
static size_t shared_stem(const odds_table *table, size_t column)
{
    const odds_cell *first = cell_at(table, 0, column);
    const char *bracket = first->kind == ODDS_CELL_TEXT ? strrchr(first->text, '(') : NULL;
    size_t stem = bracket && bracket > first->text && bracket[-1] == ' '
                      ? (size_t)(bracket - first->text) + 1
                      : 0;
    for (size_t row = 0; stem > 0 && row < table->row_count; row++) {
        const odds_cell *cell = cell_at(table, row, column);
        if (cell->kind != ODDS_CELL_TEXT || strncmp(cell->text, first->text, stem) != 0 ||
            strchr(cell->text, '\0')[-1] != ')')
            return 0;
    }
    return stem;
}

/* "dice 2" for "Axe (dice 2)". */
static const char *without_stem(odds_layout *layout, const char *name, size_t stem)
{
    return odds_layout_phrase(layout, "%.*s", (int)(strlen(name) - stem - 1), name + stem);
}

/* The naming columns that vary. */
static picked pick_names(const odds_table *table)
{
    picked names = {.count = 0};
    uint32_t set = table->style.naming;
    for (size_t column = 0; column < table->column_count && column < MOST_STYLED_COLUMNS;
         column++) {
        bool naming = set ? set & ODDS_COLUMN(column) : names.count == 0;
        if (naming && table->columns[column].title && varies(table, column))
            names.columns[names.count++] = column;
    }
    names.stem = names.count == 1 ? shared_stem(table, names.columns[0]) : 0;
    return names;
}

/* "Orc", "3", or "3 v 4". */
static const char *name_row(odds_layout *layout, const odds_table *table, const picked *names,
                            size_t row)
{
    if (names->stem > 0)
        return without_stem(layout, cell_at(table, row, names->columns[0])->text, names->stem);
    const char *name = "";
    for (size_t i = 0; i < names->count; i++) {
        odds_digits digits;
        name =
            odds_layout_phrase(layout, "%s%s%s", name, i > 0 ? " v " : "",
                               odds_input_words(cell_at(table, row, names->columns[i]), &digits));
    }
    return name;
}

static const char *name_axis(odds_layout *layout, const odds_table *table, const picked *names)
{
    const char *name = "";
    for (size_t i = 0; i < names->count; i++)
        name = odds_layout_phrase(layout, "%s%s%s", name, i > 0 ? " v " : "",
                                  table->columns[names->columns[i]].title);
    return name;
}

/* The first plotted column, as a grid. */
static void fill_grid(odds_rows *rows, const odds_subject *subject)
{
    const odds_grid *grid = subject->grid;
    size_t figure = pick_figures(subject->table, subject->table->style.plotted).columns[0];
    odds_put_words(rows, subject->corner);
    for (size_t column = 0; column < grid->columns; column++)
        odds_put_words(rows, grid->column_names[column]);
    rows->end_row(rows);
    for (size_t row = 0; row < grid->rows && odds_rows_wanted(rows); row++) {
        odds_put_words(rows, grid->row_names[row]);
        for (size_t column = 0; column < grid->columns; column++) {
            size_t member = grid->members[row * grid->columns + column];
            odds_put_cell(rows, member == ODDS_ABSENT ? &(odds_cell){0}
                                                      : cell_at(subject->table, member, figure));
        }
        rows->end_row(rows);
    }
}

/* A picture has no table, so it must say what the naming columns that do not vary hold. */
static const char *say_fixed_names(odds_layout *layout, const odds_table *table)
{
    const char *list = "";
    for (size_t column = 0; column < table->column_count && column < MOST_STYLED_COLUMNS;
         column++) {
        odds_digits digits;
        const char *title = table->columns[column].title;
        const char *value = odds_input_words(cell_at(table, 0, column), &digits);
        if (table->style.naming & ODDS_COLUMN(column) && title && *value && !varies(table, column))
            list = odds_layout_phrase(layout, "%s%s%s: %s.", list, *list ? " " : "", title, value);
    }
    return list;
}

const odds_table *odds_own_tables_find_duels(const odds_layout *layout)
{
    for (size_t i = 0; i < layout->report->table_count; i++) {
        const odds_table *table = layout->report->tables[i];
        if (table->key && strcmp(table->key, "duels") == 0 && table->row_count > 0)
            return table;
    }
    return NULL;
}

const char *odds_own_tables_say_fight(odds_layout *layout)
{
    const odds_table *duels = odds_own_tables_find_duels(layout);
    return duels ? say_fixed_names(layout, duels) : "";
}

/* ---- Its plot and its headline ---- */

static void set_point(const odds_layout *layout, odds_plot *plot, odds_point *point,
                      const odds_cell *cell)
{
    odds_figure figure = {.p = NAN};
    if (cell->kind == ODDS_CELL_CHANCE)
        figure = odds_figure_of(&cell->chance, layout->trials);
    else if (cell->kind == ODDS_CELL_WHOLE)
        figure.p = (double)cell->whole;
    else if (cell->kind == ODDS_CELL_NUMBER || cell->kind == ODDS_CELL_GAIN)
        figure.p = cell->number;
    plot->chances |= cell->kind == ODDS_CELL_CHANCE;
    if (isfinite(figure.p))
        *point = odds_point_of_figure(&figure);
}

static odds_plot *plot_lone_row(odds_layout *layout, const odds_table *table, const picked *figures)
{
    odds_plot *plot = odds_plot_new(layout, ODDS_PLOT_BARS, 1, figures->count);
    for (size_t i = 0; plot && i < figures->count; i++) {
        plot->columns[i] = table->columns[figures->columns[i]].title;
        set_point(layout, plot, &plot->points[i], cell_at(table, 0, figures->columns[i]));
        plot->points[i].colour = odds_colour_of_series(i);
    }
    return plot;
}

/* A table whose rows are the cells of a grid, since just two of its naming columns vary. */
static const odds_grid *find_grid(odds_layout *layout, const odds_table *table, const picked *names)
{
    size_t count = names->count == 2 ? table->row_count : 0;
    odds_grid *grid = odds_layout_new(layout, 1, sizeof *grid);
    const odds_cell **values = odds_layout_new(layout, 2 * count, sizeof(odds_cell *));
    for (size_t i = 0; values && i < 2 * count; i++)
        values[i] = cell_at(table, i % count, names->columns[i / count]);
    return values && grid && odds_grid_make(layout, values, values + count, count, grid) ? grid
                                                                                         : NULL;
}

/* The names along one side of a grid, which come from this column. */
static const char **heat_names(odds_layout *layout, const odds_table *table, size_t column,
                               const char **names, size_t count)
{
    size_t stem = shared_stem(table, column);
    const char **shorter = stem > 0 ? odds_layout_new(layout, count, sizeof *shorter) : NULL;
    for (size_t i = 0; shorter && i < count; i++)
        shorter[i] = strlen(names[i]) > stem ? without_stem(layout, names[i], stem) : names[i];
    return shorter ? shorter : names;
}

static odds_plot *plot_heat(odds_layout *layout, const odds_table *table, const picked *names,
                            const odds_grid *grid, size_t figure)
{
    odds_plot *plot = odds_plot_new_heat(layout, grid);
    if (!plot)
        return NULL;
    plot->series_title = table->columns[names->columns[0]].title;
    plot->column_title = table->columns[names->columns[1]].title;
    plot->value_title = table->columns[figure].title;
    plot->series = heat_names(layout, table, names->columns[0], plot->series, plot->series_count);
    plot->columns = heat_names(layout, table, names->columns[1], plot->columns, plot->column_count);
    for (size_t i = 0; i < plot->series_count * plot->column_count; i++) {
        size_t row = grid->members[i / plot->column_count * grid->columns + i % plot->column_count];
        if (row != ODDS_ABSENT)
            set_point(layout, plot, &plot->points[i], cell_at(table, row, figure));
    }
    return plot;
}

static odds_plot *plot_rows(odds_layout *layout, const odds_table *table, const picked *names,
                            const picked *figures)
{
    size_t count = table->row_count < MOST_PLOTTED_ROWS ? table->row_count : MOST_PLOTTED_ROWS;
    odds_plot_kind kind = table->style.plot;
    if (kind != ODDS_PLOT_STACKS && kind != ODDS_PLOT_LINES)
        kind = ODDS_PLOT_BARS;
    odds_plot *plot = odds_plot_new(layout, kind, figures->count, count);
    if (!plot)
        return NULL;
    plot->column_title = name_axis(layout, table, names);
    if (names->stem > 0)
        plot->column_title =
            odds_layout_phrase(layout, "%s: %.*s", plot->column_title, (int)names->stem - 2,
                               cell_at(table, 0, names->columns[0])->text);
    if (count < table->row_count)
        plot->remark = odds_layout_phrase(layout, "The chart shows the first %zu rows.", count);
    if (names->count == 1 && cell_at(table, 0, names->columns[0])->kind == ODDS_CELL_WHOLE)
        plot->phase = cell_at(table, 0, names->columns[0])->whole;
    for (size_t row = 0; row < count; row++)
        plot->columns[row] = name_row(layout, table, names, row);
    for (size_t i = 0; i < figures->count; i++) {
        const char *title = table->columns[figures->columns[i]].title;
        *(figures->count > 1 ? &plot->series[i] : &plot->value_title) = title;
        for (size_t row = 0; row < count; row++)
            set_point(layout, plot, odds_plot_point(plot, i, row),
                      cell_at(table, row, figures->columns[i]));
    }
    return plot;
}

static odds_plot *plot_table(odds_layout *layout, const odds_table *table, const picked *names,
                             const picked *figures, const odds_grid *grid)
{
    if (figures->count == 0 || (table->style.plot == ODDS_PLOT_HEAT && names->count > 2))
        return NULL;
    odds_plot *plot = grid ? plot_heat(layout, table, names, grid, figures->columns[0])
                      : table->row_count == 1 ? plot_lone_row(layout, table, figures)
                                              : plot_rows(layout, table, names, figures);
    if (plot && !plot->value_title)
        plot->value_title = table->style.value_title ? table->style.value_title
                            : plot->chances          ? "Chance"
                                                     : NULL;
    return odds_plot_finish(plot);
}

void odds_own_table_headline(odds_layout *layout, const odds_table *table, odds_headline *out)
{
    picked figures = pick_figures(table, table->style.headline);
    odds_digits digits;
    if (figures.count == 0 || layout->medium != ODDS_MEDIUM_SCREEN)
        return;
    if (table->row_count == 1) {
        out->title = out->title ? out->title : layout->report->title;
        out->title = out->title ? out->title : table->title;
        for (size_t i = 0, keyed = 0; i < figures.count; i++) {
            size_t column = figures.columns[i];
            bool plotted = table->style.plotted & ODDS_COLUMN(column);
            odds_headline_add(layout, out, table->columns[column].title,
                              odds_cell_words(cell_at(table, 0, column), layout->trials, &digits),
                              plotted ? odds_colour_of_series(keyed++) : 0);
        }
        return;
    }
    picked names = pick_names(table);
    const char *figure = table->columns[figures.columns[0]].title;
    out->title = names.stem > 0 && layout->report->title
                     ? odds_layout_phrase(layout, "%s: %s", figure, layout->report->title)
                     : odds_layout_phrase(layout, "%s by %s", figure,
                                          odds_layout_lower_case(
                                              layout, name_axis(layout, table, &names), SIZE_MAX));
    if (table->row_count > ODDS_MOST_TILES)
        out->title = odds_layout_phrase(layout, "%s (%d of %s)", out->title, ODDS_MOST_TILES,
                                        odds_digits_grouped(table->row_count).text);
    for (size_t tile = 0; tile < table->row_count && tile < ODDS_MOST_TILES; tile++) {
        size_t row = odds_tile_subject(tile, table->row_count);
        const odds_cell *cell = cell_at(table, row, figures.columns[0]);
        /* A long name such as "Roll 2d6: 5 or more scores" has its gist first. */
        const char *name = name_row(layout, table, &names, row);
        if (strlen(name) > SHORT_NAME)
            name = odds_layout_phrase(layout, "%.*s", (int)strcspn(name, ":"), name);
        odds_headline_add(layout, out, name, odds_cell_words(cell, layout->trials, &digits), 0);
    }
}

void odds_own_table_show(odds_layout *layout, const odds_table *table)
{
    odds_section section;
    if (!odds_section_begin(layout, &section))
        return;
    section.subtitle = table->title;
    picked names = pick_names(table), figures = pick_figures(table, table->style.plotted);
    const odds_grid *grid = figures.count > 0 ? find_grid(layout, table, &names) : NULL;
    section.plot = plot_table(layout, table, &names, &figures, grid);
    if (layout->medium == ODDS_MEDIUM_PICTURE)
        odds_layout_say(layout, &section.question, say_fixed_names(layout, table));
    if (section.plot && section.plot->kind == ODDS_PLOT_HEAT)
        odds_headline_of_heat(layout, section.plot, &section.headline);
    else if (table->row_count > 1 || !layout->report->side_by_side)
        odds_own_table_headline(layout, table, &section.headline);
    bool as_grid =
        grid && table->style.plot == ODDS_PLOT_HEAT && layout->medium != ODDS_MEDIUM_SPREADSHEET;
    odds_subject subject = {.table = table, .grid = grid};
    if (as_grid)
        subject.corner =
            odds_layout_phrase(layout, "%s \\ %s", table->columns[names.columns[0]].title,
                               table->columns[names.columns[1]].title);
    odds_section_table *listing =
        odds_section_list(layout, &section, as_grid ? fill_grid : fill_table, subject);
    listing->main = true;
    listing->repeats_plot = as_grid;
    if (!as_grid && rows_shown(layout, table) < table->row_count)
        listing->remark = odds_layout_phrase(
            layout, "These are %zu of %s rows; CSV and JSON list every one.",
            rows_shown(layout, table), odds_digits_grouped(table->row_count).text);
    odds_section_finish(layout, &section);
}
