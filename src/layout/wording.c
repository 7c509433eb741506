#include "layout/wording.h"

#include "report/mean.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define MOST_ANNOTATED 12 /* Results whose own inputs and notes are listed under their table. */
#define SHORT_LABEL 20    /* Bytes. Labels that are all this short stay whole. */
#define SHORT_INPUT 2 /* Letters. A name this short is an abbreviation, and keeps its capitals. */
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define NOTABLE_CUT                                                                                \
    1e-12 /* A smaller cut is mentioned only if it may hide every other outcome.                   \
           */

/* ---- Labels ---- */

const char *odds_wording_input(odds_layout *layout, const char *name)
{
    bool for_players = layout->medium == ODDS_MEDIUM_SCREEN ||
                       (layout->medium == ODDS_MEDIUM_PICTURE && layout->only != ODDS_ABSENT);
    if (!for_players || strlen(name) <= SHORT_INPUT)
        return name;
    const char *dot = strchr(name, '.');
    if (dot && strspn(name, CAPITALS ".") == strlen(name))
        name = odds_layout_phrase(layout, "%.*s_%s", (int)(dot - name), name, dot + 1);
    return strspn(name, CAPITALS) == strlen(name) ? odds_layout_lower_case(layout, name, SIZE_MAX)
                                                  : name;
}

/* `list`, then "attack 3"; a flag is just its name, or left out. */
static const char *add_input(odds_layout *layout, const char *list, const char *name,
                             const odds_cell *value)
{
    bool flag = value->kind == ODDS_CELL_FLAG;
    if (value->kind == ODDS_CELL_BLANK || (flag && !value->whole))
        return list;
    odds_digits digits;
    return odds_layout_phrase(layout, "%s%s%s%s%s", list, *list ? ", " : "",
                              odds_wording_input(layout, name), flag ? "" : " ",
                              flag ? "" : odds_input_words(value, &digits));
}

/* Whether the value is a word or words of the name, as "Ranger" is of "Ranger v Ogre". */
static bool is_named(const char *name, const odds_cell *value)
{
    const char *at = name && value->kind == ODDS_CELL_TEXT ? strstr(name, value->text) : NULL;
    return at && (at == name || strchr(" [(", at[-1])) && strchr(" ]),:", at[strlen(value->text)]);
}

const char *odds_wording_full_name(odds_layout *layout, const odds_result *result)
{
    const char *name = result->name;
    for (const odds_setting *axis = NULL; (axis = odds_result_next_axis(result, axis));)
        name =
            is_named(name, &axis->value) ? name : add_input(layout, name, axis->name, &axis->value);
    return name;
}

const char *odds_wording_label(odds_layout *layout, const odds_result_group *group, size_t member)
{
    const odds_result *result = group->results[member];
    if (!odds_result_next_axis(result, NULL))
        return result->name;
    const char *label = group->name ? "" : result->series;
    for (size_t i = 0; i < group->axis_count; i++) {
        const odds_cell *value = odds_result_setting(result, group->axes[i]);
        odds_cell said = odds_cell_text(value->whole ? "yes" : "no");
        label =
            add_input(layout, label, group->axes[i], value->kind == ODDS_CELL_FLAG ? &said : value);
    }
    return label;
}

/* A copy of part of a name, without the marks that cutting it has left stranded. */
static const char *tidy_piece(odds_layout *layout, const char *text, size_t length)
{
    char *piece = odds_layout_new(layout, length + 1, 1);
    if (!piece)
        return "";
    bool opens = memchr(text, '(', length), closes = memchr(text, ')', length);
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '(' && !closes && kept > 0 && piece[kept - 1] == ' ') {
            piece[kept - 1] = ',';
            piece[kept++] = ' ';
        } else if (!(text[i] == '(' && !closes) && !(text[i] == ')' && !opens)) {
            piece[kept++] = text[i];
        }
    }
    while (kept > 0 && strchr(" ,:", piece[kept - 1]))
        piece[--kept] = '\0';
    return piece + strspn(piece, " ,:");
}

/* The start of the word that holds the byte at `at`, or of its last few letters if it is long. */
static size_t word_start(const char *text, size_t at)
{
    size_t start = at;
    while (start > 0 && text[start - 1] != ' ' && at - start < SHORT_LABEL / 2)
        start--;
    return odds_text_clip(text, strlen(text), start);
}

/* How many bytes all the labels have in common at their starts, in whole words. A number that
 * differs keeps the word before it: "attack 3". */
static size_t shared_start(const char *const *labels, size_t count)
{
    size_t length = strlen(labels[0]);
    for (size_t i = 0; i < count; i++) {
        size_t same = 0;
        while (same < length && labels[i][same] == labels[0][same] && labels[i][same + 1])
            same++;
        length = same;
    }
    size_t start = word_start(labels[0], length);
    bool number = labels[0][start] >= '0' && labels[0][start] <= '9';
    return number && start > 0 ? word_start(labels[0], start - 1) : start;
}

/* The same at their ends, after the first `start` bytes and at least one word more. */
static size_t shared_end(const char *const *labels, size_t count, size_t start)
{
    const char *end = strchr(labels[0], '\0');
    size_t length = strlen(labels[0]);
    for (size_t i = 0; i < count; i++) {
        size_t own = strlen(labels[i]), same = 0;
        while (same < length && start + same + 1 < own &&
               labels[i][own - 1 - same] == *(end - 1 - same))
            same++;
        length = same;
    }
    while (length > 0 && *(end - length) != ' ')
        length--;
    return length;
}

const char **odds_wording_short_labels(odds_layout *layout, const odds_result_group *group,
                                       const char **shared)
{
    const char **labels = odds_layout_new(layout, group->count, sizeof *labels);
    bool all_short = true, all_same = true;
    *shared = "";
    for (size_t i = 0; labels && i < group->count; i++) {
        labels[i] = odds_wording_label(layout, group, i);
        all_short &= strlen(labels[i]) <= SHORT_LABEL;
        all_same &= strcmp(labels[i], labels[0]) == 0;
    }
    if (!labels || all_short || all_same || group->name)
        return labels;
    size_t start = shared_start(labels, group->count);
    size_t end = shared_end(labels, group->count, start);
    bool inside_word = start > 0 && labels[0][start - 1] != ' ';
    *shared = tidy_piece(layout, labels[0], start);
    const char *ending = tidy_piece(layout, strchr(labels[0], '\0') - end, end);
    if (*ending)
        *shared = **shared ? odds_layout_phrase(layout, "%s … %s", *shared, ending)
                           : odds_layout_capital(layout, ending);
    for (size_t i = 0; i < group->count; i++) {
        const char *rest = tidy_piece(layout, labels[i] + start, strlen(labels[i]) - start - end);
        labels[i] = inside_word ? odds_layout_phrase(layout, "…%s", rest) : rest;
    }
    return labels;
}

const char **odds_wording_axis_labels(odds_layout *layout, const odds_result_group *group,
                                      const char **shared)
{
    if (group->axis_count != 1 || !group->name)
        return odds_wording_short_labels(layout, group, shared);
    const char **labels = odds_layout_new(layout, group->count, sizeof *labels);
    for (size_t i = 0; labels && i < group->count; i++) {
        odds_digits digits;
        const odds_cell *value = odds_result_setting(group->results[i], group->axes[0]);
        labels[i] = odds_layout_phrase(layout, "%s", odds_input_words(value, &digits));
    }
    *shared = "";
    return labels;
}

static const char *mean_of(odds_layout *layout, const char *unit)
{
    return unit ? odds_layout_phrase(layout, "Mean %s", unit) : "Mean";
}

const char *odds_wording_mean_heading(odds_layout *layout, const odds_result_group *group)
{
    return group->yes_or_no ? "Chance of yes" : mean_of(layout, group->unit);
}

const char *odds_wording_unit(odds_layout *layout, const odds_result_group *group)
{
    return group->unit ? odds_layout_capital(layout, group->unit) : "Outcome";
}

/* ---- Sentences ---- */

/* "3.50 (7/2)", or the figure alone if the fraction is empty or whole. Frees the fraction. */
static const char *with_fraction(odds_layout *layout, const char *figure, odds_text *fraction)
{
    const char *both = fraction->length > 0 && strchr(fraction->bytes, '/')
                           ? odds_layout_phrase(layout, "%s (%s)", figure, fraction->bytes)
                           : odds_layout_phrase(layout, "%s", figure);
    odds_text_free(layout->ctx, fraction);
    return both;
}

const char *odds_wording_mean(odds_layout *layout, const odds_result *result)
{
    int decimals = odds_mean_decimals(result);
    odds_summary summary;
    odds_text fraction = {0};
    if (layout->status != ODDS_OK || !odds_result_summary(result, &summary))
        return NULL;
    if (!result->cut.kind)
        layout->status = odds_mean_format(layout->ctx, result->dist, &fraction);
    const char *mean =
        with_fraction(layout, odds_digits_rounded(summary.mean, decimals).text, &fraction);
    if (result->simulated && summary.margin > 0)
        mean = odds_layout_phrase(layout, "%s ± %s", mean,
                                  odds_digits_rounded(summary.margin, decimals).text);
    if (result->exact)
        mean =
            odds_layout_phrase(layout, "%s (exact %s)", mean,
                               odds_digits_rounded(odds_dist_mean(result->exact), decimals).text);
    return odds_layout_phrase(layout, "%s %s, deviation %s, median %" PRId64 ".",
                              mean_of(layout, result->unit), mean,
                              odds_digits_rounded(summary.deviation, 2).text, summary.median);
}

const char *odds_wording_effort(odds_layout *layout, const odds_effort *effort)
{
    if (!effort->known)
        return NULL;
    odds_digits dice = odds_digits_of("%" PRId64, effort->least), rolls = {""};
    if (effort->most > effort->least)
        dice = odds_digits_of("%" PRId64 " to %" PRId64 " (mean %.2f)", effort->least, effort->most,
                              effort->mean);
    if (effort->rolls > 0)
        rolls = odds_digits_of(", in %" PRId64 " %s", effort->rolls,
                               effort->rolls == 1 ? "roll" : "separate rolls");
    return odds_layout_phrase(layout, "Dice rolled: %s%s.", dice.text, rolls.text);
}

const char *odds_wording_simulation(odds_layout *layout, const odds_result *const *results,
                                    size_t count)
{
    uint64_t fewest = UINT64_MAX, most = 0, seed = 0;
    for (size_t i = 0; i < count; i++) {
        if (!results[i]->simulated)
            continue;
        uint64_t trials = results[i]->counts.trials;
        fewest = trials < fewest ? trials : fewest;
        most = trials > most ? trials : most;
        seed = results[i]->seed;
    }
    if (fewest > most)
        return NULL;
    return odds_layout_phrase(layout, "Simulated: %s%s%s trial%s%s, seed %" PRIu64 ".",
                              fewest < most ? odds_digits_grouped(fewest).text : "",
                              fewest < most ? " to " : "", odds_digits_grouped(most).text,
                              most == 1 ? "" : "s", count > 1 ? " each" : "", seed);
}

static const char *say_given(odds_layout *layout, const odds_result *result)
{
    odds_figure given =
        odds_figure_of(&result->given, result->simulated ? result->counts.attempts : 0);
    odds_text fraction = {0};
    if (given.chance.kind->exact && layout->status == ODDS_OK)
        layout->status = odds_chance_format(layout->ctx, &given.chance, &fraction);
    return odds_layout_phrase(
        layout, "Given that it happens at all, which has a chance of %s.",
        with_fraction(layout, odds_digits_percent(&given, odds_result_decimals(result)).text,
                      &fraction));
}

/* The inputs of a result that all its group shares, or else the others: "defence 2, armour 2". */
static const char *list_inputs(odds_layout *layout, const odds_result_group *group,
                               const odds_result *result, bool shared)
{
    const char *list = "", *owner = "";
    for (size_t i = 0; i < result->setting_count; i++) {
        const odds_setting *setting = &result->settings[i];
        if (odds_result_group_shares(group, setting->name) != shared ||
            is_named(shared ? group->name : result->name, &setting->value))
            continue;
        /* A unit's stats, such as ATTACKER.DICE, go together: "attacker: dice 3, skill 4". */
        const char *dot = strchr(setting->name, '.');
        const char *unit =
            odds_layout_lower_case(layout, setting->name, dot ? (size_t)(dot - setting->name) : 0);
        const char *input = add_input(
            layout, "", dot ? odds_layout_lower_case(layout, dot + 1, SIZE_MAX) : setting->name,
            &setting->value);
        if (!*input)
            continue;
        bool same = strcmp(unit, owner) == 0;
        list = odds_layout_phrase(layout, "%s%s%s%s%s", list,
                                  !*list ? ""
                                  : same ? ", "
                                         : "; ",
                                  same ? "" : unit, same || !dot ? "" : ": ", input);
        owner = unit;
    }
    return list;
}

static bool all_have_note(const odds_result_group *group, const char *note)
{
    for (size_t i = 0; i < group->count; i++) {
        const odds_result *result = group->results[i];
        size_t at = 0;
        while (at < result->note_count && strcmp(result->notes[at], note) != 0)
            at++;
        if (at == result->note_count)
            return false;
    }
    return true;
}

void odds_wording_introduce(odds_layout *layout, const odds_result_group *group,
                            odds_section *section)
{
    const odds_result *first = group->results[0];
    section->title = group->name;
    if (!group->name && odds_layout_is_by_chart(layout))
        odds_wording_short_labels(layout, group, &section->title);
    odds_layout_say(layout, &section->question, list_inputs(layout, group, first, true));
    for (size_t i = 0; i < first->note_count; i++) {
        if (all_have_note(group, first->notes[i]))
            odds_layout_say(layout, &section->question, first->notes[i]);
    }
    if (group->conditional)
        odds_layout_say(layout, &section->question,
                        group->count == 1 ? say_given(layout, first)
                                          : "Each figure is given that it happens at all.");
}

static void annotate(odds_layout *layout, const odds_result_group *group, size_t member,
                     odds_sentences *notes)
{
    const odds_result *result = group->results[member];
    const char *label = odds_wording_label(layout, group, member);
    const char *inputs = group->axis_count == 0 ? list_inputs(layout, group, result, false) : "";
    if (*inputs)
        odds_layout_say(layout, notes, odds_layout_phrase(layout, "%s: %s.", label, inputs));
    for (size_t i = 0; i < result->note_count; i++) {
        if (!all_have_note(group, result->notes[i]))
            odds_layout_say(layout, notes,
                            odds_layout_phrase(layout, "(%s) %s", label, result->notes[i]));
    }
}

void odds_wording_conclude(odds_layout *layout, const odds_result_group *group,
                           odds_section *section)
{
    double cut = 0;
    for (size_t i = 0; i < group->count; i++)
        cut = fmax(cut, odds_result_cut(group->results[i]));
    if (cut > NOTABLE_CUT || (cut > 0 && group->count == 1 && group->results[0]->dist->count == 1))
        odds_layout_say(layout, &section->notes,
                        odds_layout_phrase(layout,
                                           "An endless tail was cut off: a chance of at most %s.",
                                           odds_digits_of("%.2g", cut).text));
    odds_layout_say(layout, &section->notes,
                    odds_wording_simulation(layout, group->results, group->count));
    for (size_t i = 0; i < group->count && group->count <= MOST_ANNOTATED; i++)
        annotate(layout, group, i, &section->notes);
}
