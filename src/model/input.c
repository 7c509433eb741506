#include "model/input.h"

#include "base/limits.h"
#include "text/words.h"

#include <inttypes.h>

typedef struct sweep {
    odds_ctx *ctx;
    odds_arena *arena;
    const odds_input *input;
    int64_t *values;
    size_t count, capacity;
} sweep;

static int64_t unit_of(const odds_input *input)
{
    return input->kind == ODDS_KIND_DECIMAL ? ODDS_MILLIONTHS : 1;
}

/* Adds first to last, up or down. */
static odds_status add_range(sweep *list, int64_t first, int64_t last)
{
    uint64_t step = (uint64_t)unit_of(list->input);
    uint64_t gap = first < last ? (uint64_t)last - (uint64_t)first //
                                : (uint64_t)first - (uint64_t)last;
    if (gap / step >= ODDS_MAX_SWEEP - list->count) {
        odds_ctx_record(list->ctx, "the sweep of %s is over the limit of %d values",
                        list->input->name, ODDS_MAX_SWEEP);
        odds_ctx_hint(list->ctx, "sweep a shorter range, or list the values that matter: 2,4,6");
        return ODDS_ERR_LIMIT;
    }
    size_t count = (size_t)(gap / step) + 1;
    int64_t *values = odds_arena_grow(list->ctx, list->arena, list->values, &list->capacity,
                                      list->count + count, sizeof *values);
    if (!values)
        return ODDS_ERR_MEMORY;
    list->values = values;
    for (size_t i = 0; i < count; i++)
        values[list->count++] = first + (first < last ? 1 : -1) * (int64_t)(i * step);
    return ODDS_OK;
}

static odds_status check_range(odds_ctx *ctx, const odds_input *input, odds_words typed,
                               int64_t value)
{
    int64_t unit = unit_of(input);
    if (!input->bounded || (value >= input->least * unit && value <= input->most * unit))
        return ODDS_OK;
    return ODDS_FAIL(ctx, ODDS_ERR_INPUT,
                     "%s cannot be %.*s: its limits are %" PRId64 " to %" PRId64, input->name,
                     ODDS_QUOTE(typed), input->least, input->most);
}

odds_words odds_input_without_plus(const odds_input *input, odds_words typed)
{
    size_t pluses = input->optional ? typed.length : 1;
    while (pluses-- > 0 && typed.length > 0 && typed.start[typed.length - 1] == '+')
        typed.length--;
    return typed;
}

void odds_input_hint_target(odds_ctx *ctx, const odds_input *input)
{
    const char *help = input->help ? input->help : "", *gap = *help ? ". " : "";
    if (input->bounded)
        odds_ctx_hint(ctx, "write one of %" PRId64 "+ to %" PRId64 "+%s%s", input->least,
                      input->most, gap, help);
    else
        odds_ctx_hint(ctx, "write the least roll that passes%s%s", gap, help);
}

static odds_status read_number(odds_ctx *ctx, const odds_input *input, odds_words typed,
                               int64_t *out)
{
    bool decimal = input->kind == ODDS_KIND_DECIMAL;
    if (decimal ? odds_words_millionths(typed, out)
                : odds_words_whole(odds_input_without_plus(input, typed), out))
        return check_range(ctx, input, typed, *out);
    odds_ctx_record(ctx, "%s needs %s, not '%.*s'", input->name,
                    decimal                           ? "a number with at most six decimals"
                    : input->kind == ODDS_KIND_TARGET ? "a number to roll, such as 4 or 4+"
                                                      : "a whole number",
                    ODDS_QUOTE(typed));
    /* 2-5 is a sweep that is miswritten, but "-" and 4++ are not. */
    if (input->kind == ODDS_KIND_TARGET && (typed.length == 0 || !odds_is_digit(typed.start[0]) ||
                                            typed.start[typed.length - 1] == '+'))
        odds_input_hint_target(ctx, input);
    else if (input->bounded)
        odds_ctx_hint(ctx,
                      "its limits are %" PRId64 " to %" PRId64 "; write a sweep as 2..5 or 2,4,6",
                      input->least, input->most);
    else
        odds_ctx_hint(ctx, "its limit is 18 digits; write a sweep as 2..5 or 2,4,6");
    return ODDS_ERR_INPUT;
}

/* Adds "3" or "2..5". */
static odds_status add_numbers(sweep *list, odds_words item)
{
    odds_words first = item, last = item;
    for (size_t i = 0; i + 1 < item.length; i++) {
        if (item.start[i] == '.' && item.start[i + 1] == '.') {
            bool third_dot = i + 2 < item.length && item.start[i + 2] == '.';
            first = odds_words_trim((odds_words){item.start, i});
            last = odds_words_trim(odds_words_after(item, i + 2 + third_dot));
            break;
        }
    }
    if (first.length == 0 || last.length == 0)
        first = last = item;
    if (list->count > 0 && item.length == 3 && item.start[0] == '0' && odds_is_digit(item.start[1]))
        return ODDS_FAIL(list->ctx, ODDS_ERR_INPUT,
                         "a comma in %s makes a sweep, so write thousands without one",
                         list->input->name);
    int64_t from = 0, to = 0;
    odds_status status = read_number(list->ctx, list->input, first, &from);
    if (status == ODDS_OK)
        status = read_number(list->ctx, list->input, last, &to);
    return status == ODDS_OK ? add_range(list, from, to) : status;
}

static odds_status add_choice(sweep *list, odds_words item)
{
    odds_ctx *ctx = list->ctx;
    odds_nearest nearest = {.typed = odds_arena_copy(ctx, list->arena, item.start, item.length)};
    if (!nearest.typed)
        return ODDS_ERR_MEMORY;
    odds_listing valid = {0};
    odds_words rest = odds_words_of(list->input->choices), line;
    for (int64_t place = 0; odds_words_split(&rest, "\n", &line); place++) {
        const char *choice = odds_arena_copy(ctx, list->arena, line.start, line.length);
        if (!choice)
            return ODDS_ERR_MEMORY;
        if (odds_words_are(item, choice))
            return add_range(list, place, place);
        odds_nearest_offer(&nearest, choice);
        odds_listing_add(&valid, line);
    }
    odds_ctx_record(ctx, "%s cannot be '%.*s'", list->input->name, ODDS_QUOTE(item));
    odds_listing_hint(ctx, nearest.best, "it is one of", &valid);
    return ODDS_ERR_INPUT;
}

static odds_status add_flag(sweep *list, odds_words item)
{
    static const char *const spellings[] = {"no", "yes", "false", "true", "0",
                                            "1",  "n",   "y",     "off",  "on"};
    for (size_t i = 0; i < ODDS_COUNT(spellings); i++)
        if (odds_words_are(item, spellings[i]))
            return add_range(list, (int64_t)(i % 2), (int64_t)(i % 2));
    return ODDS_FAIL(list->ctx, ODDS_ERR_INPUT, "%s is yes or no, not '%.*s'", list->input->name,
                     ODDS_QUOTE(item));
}

odds_status odds_sweep_parse(odds_ctx *ctx, odds_arena *arena, const odds_input *input,
                             const char *text, int64_t **values, size_t *count)
{
    sweep list = {.ctx = ctx, .arena = arena, .input = input};
    odds_words rest = odds_words_of(text), item;
    odds_status status = odds_words_check(ctx, rest, input->name);
    while (status == ODDS_OK && odds_words_split(&rest, ",", &item))
        status = input->kind == ODDS_KIND_CHOICE ? add_choice(&list, item)
                 : input->kind == ODDS_KIND_FLAG ? add_flag(&list, item)
                                                 : add_numbers(&list, item);
    *values = status == ODDS_OK ? list.values : NULL;
    *count = status == ODDS_OK ? list.count : 0;
    return status;
}

odds_status odds_input_cell(odds_ctx *ctx, odds_arena *arena, const odds_input *input,
                            int64_t number, odds_cell *out)
{
    if (input->kind == ODDS_KIND_CHOICE) {
        odds_words rest = odds_words_of(input->choices), line = rest;
        for (int64_t place = 0; place <= number; place++)
            odds_words_split(&rest, "\n", &line);
        *out = odds_cell_text(odds_arena_copy(ctx, arena, line.start, line.length));
        return out->text ? ODDS_OK : ODDS_ERR_MEMORY;
    }
    int64_t unit = unit_of(input);
    *out = input->kind == ODDS_KIND_FLAG ? odds_cell_flag(number != 0)
           : number % unit == 0          ? odds_cell_whole(number / unit)
                                         : odds_cell_number((double)number / (double)unit);
    return ODDS_OK;
}

odds_status odds_value_cell(odds_ctx *ctx, odds_arena *arena, const odds_input *input,
                            const odds_value *value, odds_cell *out)
{
    int64_t number = 0;
    if (input->kind < ODDS_KIND_DICE)
        return odds_input_cell(ctx, arena, input, value->number, out);
    bool plain_number = input->kind == ODDS_KIND_DICE && value->text &&
                        odds_words_whole(odds_words_of(value->text), &number);
    *out = plain_number ? odds_cell_whole(number) : odds_cell_text(value->text);
    return ODDS_OK;
}

/* ---- Dice, sides and text ---- */

/* As odds_words_split at a comma, except for commas inside brackets or quotation marks. */
static bool split_item(odds_words *rest, odds_words *item)
{
    if (!rest->start)
        return false;
    size_t end = 0, depth = 0;
    for (bool quoted = false; end < rest->length; end++) {
        char c = rest->start[end];
        quoted ^= c == '"';
        depth += strchr("([{", c) != NULL;
        depth -= depth > 0 && strchr(")]}", c) != NULL;
        if (c == ',' && depth == 0 && !quoted)
            break;
    }
    *item = odds_words_trim((odds_words){rest->start, end});
    *rest = end < rest->length ? odds_words_after(*rest, end + 1) : (odds_words){0};
    return true;
}

/* The length of the number or the range of numbers that the words start with. */
static size_t numbers_length(odds_words words)
{
    size_t length = 0;
    for (size_t at = 0; at < words.length && strchr("0123456789.", words.start[at]); at++)
        length = odds_is_digit(words.start[at]) ? at + 1 : length;
    return length;
}

static odds_status add_roll(odds_ctx *ctx, const odds_input *input, odds_entry *entry,
                            size_t *capacity, const char *roll)
{
    if (entry->count == ODDS_MAX_SWEEP)
        return ODDS_FAIL(ctx, ODDS_ERR_LIMIT, "the sweep of %s is over the limit of %d values",
                         input->name, ODDS_MAX_SWEEP);
    const char **rolls = roll ? odds_arena_grow(ctx, &entry->arena, entry->rolls, capacity,
                                                entry->count + 1, sizeof *rolls)
                              : NULL;
    if (!rolls)
        return ODDS_ERR_MEMORY;
    entry->rolls = rolls;
    rolls[entry->count++] = roll;
    return ODDS_OK;
}

/* Reads "d3,2d6+1,1..3". What a roll means is for the model to say. */
static odds_status read_rolls(odds_ctx *ctx, const odds_input *input, odds_words rest,
                              odds_entry *entry)
{
    odds_arena *arena = &entry->arena;
    size_t capacity = 0;
    odds_status status = ODDS_OK;
    for (odds_words item; status == ODDS_OK && split_item(&rest, &item);) {
        if (item.length == 0)
            return ODDS_FAIL(ctx, ODDS_ERR_INPUT, "%s needs a number or dice, such as 2d6+1",
                             input->name);
        sweep list = {.ctx = ctx, .arena = arena, .input = input};
        if (numbers_length(item) == item.length)
            status = add_numbers(&list, item);
        else
            status = add_roll(ctx, input, entry, &capacity,
                              odds_arena_copy(ctx, arena, item.start, item.length));
        for (size_t i = 0; status == ODDS_OK && i < list.count; i++)
            status = add_roll(ctx, input, entry, &capacity,
                              odds_arena_format(ctx, arena, "%" PRId64, list.values[i]));
    }
    return status;
}

/* Takes the count off "3 Militia", "1..5 Militia" or "3x Militia". Empty if there is none, as in
 * "Tank" and "1st Guards". */
static odds_words take_count(odds_words *name)
{
    static const char *const times[] = {"x", "X", "*", "\xC3\x97"};
    odds_words count = {name->start, numbers_length(*name)};
    odds_words rest = odds_words_after(*name, count.length), next = odds_words_trim(rest);
    for (size_t i = 0; i < ODDS_COUNT(times); i++) {
        size_t length = strlen(times[i]);
        if (next.length > length && memcmp(next.start, times[i], length) == 0 &&
            odds_words_space(odds_words_after(next, length)) > 0)
            rest = odds_words_after(next, length);
    }
    if (count.length == 0 || odds_words_space(rest) == 0)
        return (odds_words){0};
    *name = odds_words_trim(rest);
    return count;
}

static odds_status read_troop(odds_ctx *ctx, odds_arena *arena, odds_words item,
                              odds_troop_entry *out)
{
    static const odds_input counted = {.name = "the count of a unit", ODDS_BETWEEN(0, INT32_MAX)};
    odds_words name = item, count = take_count(&name);
    if (count.length == 0 && numbers_length(item) == item.length) {
        odds_ctx_record(ctx, "'%.*s' counts no unit", ODDS_QUOTE(item));
        odds_ctx_hint(ctx,
                      "write a side as \"3 Militia, Tank\", or sweep a count as \"1..5 Tank\"");
        return ODDS_ERR_INPUT;
    }
    if (name.length > 2 && name.start[0] == '"' && name.start[name.length - 1] == '"')
        name = (odds_words){name.start + 1, name.length - 2};
    sweep list = {.ctx = ctx, .arena = arena, .input = &counted};
    odds_status status = count.length > 0 ? add_numbers(&list, count) : add_range(&list, 1, 1);
    if (status != ODDS_OK)
        return status;
    *out = (odds_troop_entry){{list.values[0], odds_arena_copy(ctx, arena, name.start, name.length),
                               odds_arena_copy(ctx, arena, item.start, item.length)},
                              list.values,
                              list.count};
    return out->troop.name && out->troop.typed ? ODDS_OK : ODDS_ERR_MEMORY;
}

static odds_status read_troops(odds_ctx *ctx, odds_words rest, odds_entry *entry)
{
    size_t capacity = 0;
    odds_status status = ODDS_OK;
    for (odds_words item; status == ODDS_OK && split_item(&rest, &item);) {
        if (item.length == 0)
            continue;
        odds_troop_entry *troops = odds_arena_grow(ctx, &entry->arena, entry->troops, &capacity,
                                                   entry->troop_count + 1, sizeof *troops);
        if (!troops)
            return ODDS_ERR_MEMORY;
        entry->troops = troops;
        status = read_troop(ctx, &entry->arena, item, &troops[entry->troop_count++]);
    }
    return status;
}

odds_status odds_entry_read(odds_ctx *ctx, const odds_input *input, const char *text,
                            odds_entry *entry)
{
    if (input->kind < ODDS_KIND_DICE)
        return odds_sweep_parse(ctx, &entry->arena, input, text, &entry->numbers, &entry->count);
    odds_words words = odds_words_of(text);
    odds_status status = odds_words_check(ctx, words, input->name);
    if (status != ODDS_OK)
        return status;
    if (input->kind == ODDS_KIND_DICE)
        return read_rolls(ctx, input, words, entry);
    /* A paste keeps its blank lines, so that an error in it gives the right line. */
    if (input->kind != ODDS_KIND_PASTE)
        words = odds_words_trim(words);
    entry->text = odds_arena_copy(ctx, &entry->arena, words.start, words.length);
    if (!entry->text)
        return ODDS_ERR_MEMORY;
    return input->kind == ODDS_KIND_SIDE ? read_troops(ctx, words, entry) : ODDS_OK;
}

static char name_letter(char c)
{
    return (char)(c == '-' || c == '_' || c == '.' ? ' ' : odds_lower(c));
}

bool odds_input_names_match(const char *one, const char *other)
{
    odds_words typed = odds_words_trim(odds_words_of(one));
    for (size_t i = 0; i < typed.length; i++)
        if (other[i] == '\0' || name_letter(typed.start[i]) != name_letter(other[i]))
            return false;
    return other[typed.length] == '\0';
}

bool odds_input_is_taken(const odds_input *input)
{
    const char *dot = strchr(input->name, '.');
    return dot && input->kind <= ODDS_KIND_TARGET && odds_input_names_match(dot + 1, "taken");
}
