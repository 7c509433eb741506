/* model.c: making a model, setting its inputs, and describing it. */
#include "model/model.h"

#include "model/condition.h"
#include "model/units.h"

#include <inttypes.h>
#include <stdio.h>

odds_status odds_model_new(odds_ctx *ctx, const odds_model_kind *kind, odds_model **out)
{
    *out = odds_memory_new(ctx, 1, sizeof **out);
    if (!*out)
        return ODDS_ERR_MEMORY;
    **out = (odds_model){.ctx = ctx, .kind = kind, .owners = 1};
    return ODDS_OK;
}

static void clear_entry(odds_ctx *ctx, odds_entry *entry)
{
    for (size_t i = 0; i < entry->source_count; i++)
        odds_model_free(entry->sources[i]);
    odds_roster_free(ctx, entry->roster);
    odds_sheet_free(entry->sheet);
    odds_arena_free(ctx, &entry->arena);
    *entry = (odds_entry){0};
}

void odds_model_free(odds_model *model)
{
    if (!model || --model->owners > 0)
        return;
    odds_ctx *ctx = model->ctx;
    if (model->kind->release && model->state)
        model->kind->release(ctx, model->state);
    for (size_t i = 0; i < model->input_count; i++)
        clear_entry(ctx, &model->chosen[i]);
    clear_entry(ctx, &model->output);
    clear_entry(ctx, &model->find);
    clear_entry(ctx, &model->built_in);
    odds_arena_free(ctx, &model->arena);
    odds_memory_free(ctx, model);
}

/* ---- Inputs that are typed ---- */

static odds_status find_input(odds_ctx *ctx, const odds_model *model, const char *name, size_t *out)
{
    odds_words typed = odds_words_of(name);
    odds_status status = odds_words_check(ctx, typed, "an input's name");
    if (status != ODDS_OK)
        return status;
    for (*out = 0; *out < model->input_count; ++*out)
        if (strcmp(name, model->inputs[*out].name) == 0)
            return ODDS_OK;
    for (*out = 0; *out < model->input_count; ++*out) {
        const odds_input *input = &model->inputs[*out];
        if (odds_input_names_match(name, input->name) ||
            (input->alias && odds_input_names_match(name, input->alias)))
            return ODDS_OK;
    }
    odds_nearest nearest = {.typed = name};
    odds_listing valid = {0};
    for (size_t i = 0; i < model->input_count; i++) {
        odds_nearest_offer(&nearest, model->inputs[i].name);
        odds_listing_add(&valid, odds_words_of(model->inputs[i].name));
    }
    odds_ctx_record(ctx, "there is no input called '%.*s'", ODDS_QUOTE(typed));
    if (model->input_count > 0)
        odds_listing_hint(ctx, nearest.best, "the inputs are", &valid);
    else
        odds_ctx_hint(ctx, "there are no inputs; a program declares one with a line such as "
                           "'input N: 3'");
    return ODDS_ERR_INPUT;
}

static odds_status check_entry(odds_ctx *ctx, const odds_model *model, size_t input,
                               const odds_entry *entry)
{
    odds_status status = entry->text ? model->kind->check(ctx, model, input, entry->text) : ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && entry->rolls && i < entry->count; i++)
        status = model->kind->check(ctx, model, input, entry->rolls[i]);
    return status;
}

static bool is_given(const odds_input *input, const char *text)
{
    return text &&
           (input->kind <= ODDS_KIND_DICE || odds_words_trim(odds_words_of(text)).length > 0);
}

/* No text, or blank text for an input that does not sweep, reads as the default. Clear the entry
 * after a failure. */
static odds_status read_entry(odds_ctx *ctx, const odds_model *model, size_t index,
                              const char *text, odds_entry *out)
{
    const odds_input *input = &model->inputs[index];
    bool given = is_given(input, text);
    *out = (odds_entry){.order = given};
    if (!given)
        return input->preset ? odds_entry_read(ctx, input, input->preset, out) : ODDS_OK;
    odds_status status = odds_entry_read(ctx, input, text, out);
    return status == ODDS_OK && model->kind->check ? check_entry(ctx, model, index, out) : status;
}

/* Puts the entry in its slot, unless `status` is a failure. */
static odds_status commit(odds_ctx *ctx, odds_model *model, odds_entry *slot, odds_entry entry,
                          odds_status status)
{
    clear_entry(ctx, status == ODDS_OK ? slot : &entry);
    if (status == ODDS_OK) {
        *slot = entry;
        slot->order = entry.order > 0 ? ++model->set_count : 0;
    }
    return status;
}

static odds_status choose(odds_ctx *ctx, odds_model *model, size_t index, const char *text)
{
    odds_entry entry;
    odds_status status = read_entry(ctx, model, index, text, &entry);
    return commit(ctx, model, &model->chosen[index], entry, status);
}

/* A shorthand stands for this many inputs at most. */
#define MAX_SHORTHAND 4

/* An input that the text has no value for returns to its default. The shorthand's own entry says
 * only whether it was given. */
static odds_status choose_shorthand(odds_ctx *ctx, odds_model *model, size_t index,
                                    const char *text)
{
    const odds_input *shorthand = &model->inputs[index];
    odds_arena scratch = {0};
    odds_entry entries[MAX_SHORTHAND] = {0};
    size_t inputs[MAX_SHORTHAND] = {0}, count = 0;
    odds_words names = odds_words_of(shorthand->choices), name, part;
    odds_words rest = is_given(shorthand, text) ? odds_words_of(text) : (odds_words){0};
    odds_status status = rest.start ? odds_words_check(ctx, rest, shorthand->name) : ODDS_OK;
    for (; status == ODDS_OK && count < MAX_SHORTHAND && odds_words_split(&names, "\n", &name);
         count++) {
        bool has_value = odds_words_split(&rest, ",", &part);
        const char *target = odds_arena_copy(ctx, &scratch, name.start, name.length);
        const char *value =
            has_value ? odds_arena_copy(ctx, &scratch, part.start, part.length) : NULL;
        status = target && (value || !has_value) ? find_input(ctx, model, target, &inputs[count])
                                                 : ODDS_ERR_MEMORY;
        if (status == ODDS_OK)
            status = read_entry(ctx, model, inputs[count], value, &entries[count]);
    }
    if (status == ODDS_OK && rest.start) {
        status = ODDS_FAIL(ctx, ODDS_ERR_USAGE, "%s takes %zu values at most, not '%.*s'",
                           shorthand->name, count, ODDS_QUOTE(odds_words_of(text)));
        odds_ctx_hint(ctx, "write it as 5,3 or, to sweep it, as 3..6,5");
    }
    for (size_t i = 0; i < count; i++)
        status = commit(ctx, model, &model->chosen[inputs[i]], entries[i], status);
    odds_arena_free(ctx, &scratch);
    return commit(ctx, model, &model->chosen[index],
                  (odds_entry){.order = is_given(shorthand, text)}, status);
}

/* Sets "output" or "find". */
static odds_status choose_question(odds_ctx *ctx, odds_model *model, odds_entry *slot,
                                   const char *name, const char *text)
{
    const odds_input input = {.name = name, .kind = ODDS_KIND_TEXT};
    odds_entry entry = {0};
    odds_status status =
        is_given(&input, text) ? odds_entry_read(ctx, &input, text, &entry) : ODDS_OK;
    odds_condition condition;
    if (status == ODDS_OK && entry.text && slot == &model->find)
        status = odds_condition_read(ctx, entry.text, &condition);
    return commit(ctx, model, slot, entry, status);
}

/* ---- Sheets, sources and attachments ---- */

/* Finds the suggestions that each group will have once this sheet has a new roster, or none. They
 * stay in the model's arena, since a caller may still hold the old ones. */
static odds_status suggest_units(odds_ctx *ctx, odds_model *model, size_t sheet,
                                 const odds_roster *roster)
{
    const char *names[ODDS_MAX_GROUPS];
    for (size_t i = 0; i < model->group_count; i++) {
        names[i] = odds_unit_names(ctx, &model->arena, model,
                                   odds_group_roster_if(model, model->groups[i], sheet, roster));
        if (!names[i])
            return ODDS_ERR_MEMORY;
    }
    for (size_t i = 0; i < model->group_count; i++)
        model->inputs[model->groups[i]].choices = names[i];
    return ODDS_OK;
}

static odds_status choose_sheet(odds_ctx *ctx, odds_model *model, size_t index,
                                const odds_sheet *sheet)
{
    if (model->inputs[index].kind != ODDS_KIND_SHEET)
        return ODDS_FAIL(ctx, ODDS_ERR_INPUT, "%s takes a value, not a sheet of rows",
                         model->inputs[index].name);
    odds_entry entry = {.order = sheet != NULL};
    odds_status status = sheet ? odds_sheet_copy(ctx, sheet, &entry.sheet) : ODDS_OK;
    if (status == ODDS_OK && sheet && model->group_count > 0)
        status =
            odds_roster_read(ctx, model, model->inputs[index].group, entry.sheet, &entry.roster);
    if (status == ODDS_OK)
        status = suggest_units(ctx, model, index, entry.roster);
    return commit(ctx, model, &model->chosen[index], entry, status);
}

static bool takes_sources(const odds_input *input)
{
    return input->kind == ODDS_KIND_SOURCE || input->kind == ODDS_KIND_SOURCES;
}

/* Since a source has no sources, models never refer to each other in a circle. */
static odds_status check_source(odds_ctx *ctx, const odds_model *source)
{
    for (size_t i = 0; i < source->input_count; i++) {
        if (!takes_sources(&source->inputs[i]))
            continue;
        odds_ctx_record(ctx, "'%s' has sources of its own, so it cannot be one", source->title);
        odds_ctx_hint(ctx, "a source is a game, a program or a table of chances");
        return ODDS_ERR_USAGE;
    }
    return ODDS_OK;
}

static odds_status add_source(odds_ctx *ctx, odds_entry *entry, const odds_model *source)
{
    if (entry->source_count == ODDS_MAX_SOURCES) {
        odds_ctx_record(ctx, "the sources are over the limit of %d", ODDS_MAX_SOURCES);
        odds_ctx_hint(ctx, "take some of them at a time, or sweep an input of one");
        return ODDS_ERR_LIMIT;
    }
    odds_model **sources =
        odds_arena_grow(ctx, &entry->arena, entry->sources, &entry->source_capacity,
                        entry->source_count + 1, sizeof(odds_model *));
    if (!sources)
        return ODDS_ERR_MEMORY;
    entry->sources = sources;
    /* Only its count of owners is ever changed through this pointer. */
    sources[entry->source_count] = (odds_model *)source;
    sources[entry->source_count++]->owners++;
    entry->order = 1;
    return ODDS_OK;
}

odds_status odds_model_choose_source(odds_ctx *ctx, odds_model *model, const char *name,
                                     const odds_model *source)
{
    size_t index = 0;
    odds_status status = find_input(ctx, model, name, &index);
    if (status == ODDS_OK && !takes_sources(&model->inputs[index]))
        status = ODDS_FAIL(ctx, ODDS_ERR_INPUT, "%s does not take a game or a program",
                           model->inputs[index].name);
    if (status == ODDS_OK && source)
        status = check_source(ctx, source);
    if (status != ODDS_OK)
        return status;
    if (source && model->inputs[index].kind == ODDS_KIND_SOURCES)
        return add_source(ctx, &model->chosen[index], source);
    odds_entry entry = {0};
    status = source ? add_source(ctx, &entry, source) : ODDS_OK;
    return commit(ctx, model, &model->chosen[index], entry, status);
}

odds_status odds_model_attach(odds_ctx *ctx, odds_model *model, const char *name, const char *text,
                              size_t length)
{
    odds_ctx_begin(ctx);
    odds_status status = odds_words_check(ctx, odds_words_of(name), "an attachment's name");
    if (status == ODDS_OK)
        status = odds_words_check(ctx, (odds_words){text, length}, name);
    if (status != ODDS_OK)
        return status;
    odds_attachment *added = odds_arena_new(ctx, &model->arena, 1, sizeof *added);
    if (!added || !(added->source.name = odds_arena_copy(ctx, &model->arena, name, strlen(name))) ||
        !(added->source.text = odds_arena_copy(ctx, &model->arena, text, length)))
        return ODDS_ERR_MEMORY;
    added->source.length = length;
    added->next = model->attachments;
    model->attachments = added;
    return ODDS_OK;
}

const odds_source *odds_model_attachment(const odds_model *model, const char *name)
{
    for (const odds_attachment *each = model->attachments; each; each = each->next)
        if (strcmp(each->source.name, name) == 0)
            return &each->source;
    return NULL;
}

/* ---- Setting any input ---- */

odds_status odds_model_choose(odds_ctx *ctx, odds_model *model, const char *name, const char *value)
{
    if (strcmp(name, "output") == 0)
        return choose_question(ctx, model, &model->output, name, value);
    if (strcmp(name, "find") == 0)
        return choose_question(ctx, model, &model->find, name, value);
    size_t index = 0;
    odds_status status = find_input(ctx, model, name, &index);
    if (status != ODDS_OK)
        return status;
    const odds_input *input = &model->inputs[index];
    if (input->kind == ODDS_KIND_SHORTHAND)
        return choose_shorthand(ctx, model, index, value);
    if (input->kind != ODDS_KIND_SHEET && !takes_sources(input))
        return choose(ctx, model, index, value);
    if (value)
        return ODDS_FAIL(ctx, ODDS_ERR_INPUT, "%s takes %s, not text", input->name,
                         takes_sources(input) ? "a game, a program or a table" : "a sheet of rows");
    return takes_sources(input) ? odds_model_choose_source(ctx, model, name, NULL)
                                : choose_sheet(ctx, model, index, NULL);
}

odds_status odds_model_set(odds_ctx *ctx, odds_model *model, const char *name, const char *value)
{
    odds_ctx_begin(ctx);
    return odds_model_choose(ctx, model, name, value);
}

odds_status odds_model_set_sheet(odds_ctx *ctx, odds_model *model, const char *name,
                                 const odds_sheet *sheet)
{
    odds_ctx_begin(ctx);
    size_t index = 0;
    odds_status status = find_input(ctx, model, name, &index);
    return status == ODDS_OK ? choose_sheet(ctx, model, index, sheet) : status;
}

odds_status odds_model_set_source(odds_ctx *ctx, odds_model *model, const char *name,
                                  const odds_model *source)
{
    odds_ctx_begin(ctx);
    return odds_model_choose_source(ctx, model, name, source);
}

/* ---- The table of inputs ---- */

static odds_status read_built_in_units(odds_ctx *ctx, odds_model *model)
{
    const char *text = model->kind->units->built_in;
    odds_entry *units = &model->built_in;
    odds_status status =
        odds_sheet_split(ctx, "the built-in units", text, strlen(text), &units->sheet);
    if (status == ODDS_OK)
        status = odds_roster_read_built_in(ctx, model, units->sheet, &units->roster);
    return status == ODDS_OK ? suggest_units(ctx, model, ODDS_ABSENT, NULL) : status;
}

odds_status odds_model_declare(odds_ctx *ctx, odds_model *model, const odds_input *inputs,
                               size_t count)
{
    size_t room = count + 2 * (size_t)ODDS_MAX_GROUPS + 1;
    model->inputs = odds_arena_new(ctx, &model->arena, room, sizeof *model->inputs);
    model->chosen = odds_arena_new(ctx, &model->arena, room, sizeof *model->chosen);
    model->ranges = odds_arena_new(ctx, &model->arena, room, sizeof *model->ranges);
    if (!model->inputs || !model->chosen || !model->ranges)
        return ODDS_ERR_MEMORY;
    for (; model->input_count < count; model->input_count++)
        model->inputs[model->input_count] = inputs[model->input_count];
    odds_status status = odds_groups_declare(ctx, model);
    for (size_t i = 0; status == ODDS_OK && i < count; i++) {
        if (inputs[i].bounded) {
            snprintf(model->ranges[i][0], sizeof model->ranges[i][0], "%" PRId64, inputs[i].least);
            snprintf(model->ranges[i][1], sizeof model->ranges[i][1], "%" PRId64, inputs[i].most);
        }
        status = choose(ctx, model, i, NULL);
    }
    return status == ODDS_OK && model->kind->units ? read_built_in_units(ctx, model) : status;
}

odds_status odds_built_in_open(odds_ctx *ctx, const odds_built_in *built_in, odds_model **out)
{
    *out = NULL;
    odds_model *model = NULL;
    odds_status status = odds_model_new(ctx, &built_in->kind, &model);
    if (status == ODDS_OK)
        status = odds_model_declare(ctx, model, built_in->inputs, built_in->input_count);
    if (status != ODDS_OK) {
        odds_model_free(model);
        return status;
    }
    model->title = built_in->title;
    model->summary = built_in->summary;
    model->examples = built_in->examples;
    model->remarks = built_in->remarks;
    *out = model;
    return ODDS_OK;
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

const char *odds_model_text(const odds_model *model, odds_model_part part)
{
    const char *const parts[] = {
        [ODDS_MODEL_TITLE] = model->own_title ? model->own_title : model->title,
        [ODDS_MODEL_SUMMARY] = model->summary,
        [ODDS_MODEL_EXAMPLES] = model->examples,
        [ODDS_MODEL_REMARKS] = model->remarks,
        [ODDS_MODEL_KIND] = model->category,
        [ODDS_MODEL_PROGRAM] = model->program,
    };
    return (size_t)part < ODDS_COUNT(parts) ? or_empty(parts[part]) : "";
}

const char *odds_model_input(const odds_model *model, size_t index, odds_input_part part)
{
    static const char *const kinds[] = {
        [ODDS_KIND_WHOLE] = "whole",     [ODDS_KIND_TARGET] = "target",
        [ODDS_KIND_DECIMAL] = "decimal", [ODDS_KIND_FLAG] = "flag",
        [ODDS_KIND_CHOICE] = "choice",   [ODDS_KIND_DICE] = "dice",
        [ODDS_KIND_TEXT] = "text",       [ODDS_KIND_PASTE] = "paste",
        [ODDS_KIND_UNIT] = "unit",       [ODDS_KIND_SIDE] = "side",
        [ODDS_KIND_SHEET] = "sheet",     [ODDS_KIND_SOURCE] = "source",
        [ODDS_KIND_SOURCES] = "sources", [ODDS_KIND_SHORTHAND] = "shorthand",
    };
    if (index >= model->input_count)
        return NULL;
    const odds_input *input = &model->inputs[index];
    const char *const parts[] = {
        [ODDS_INPUT_NAME] = input->name,
        [ODDS_INPUT_ALIAS] = input->alias,
        [ODDS_INPUT_KIND] = input->list ? "list" : kinds[input->kind],
        [ODDS_INPUT_LABEL] = input->label,
        [ODDS_INPUT_HELP] = input->help,
        [ODDS_INPUT_DEFAULT] = input->preset,
        [ODDS_INPUT_LEAST] = model->ranges[index][0],
        [ODDS_INPUT_MOST] = model->ranges[index][1],
        [ODDS_INPUT_CHOICES] = input->choices,
        [ODDS_INPUT_POSITION] = input->position,
        [ODDS_INPUT_GROUP] = input->group,
        [ODDS_INPUT_OPTIONAL] = input->optional ? "yes" : "",
        [ODDS_INPUT_RARE] = input->rare ? "yes" : "",
    };
    return (size_t)part < ODDS_COUNT(parts) ? or_empty(parts[part]) : "";
}
