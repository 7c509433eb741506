#include "machine/run/known_results.h"
#include "machine/arguments.h"
#include "machine/instructions.h"
#include "machine/run/frame.h"

/* Past this, nothing more is kept. It also bounds the waste where no result ever comes again. */
#define MOST_BYTES 32e6
#define BYTES_PER_RESULT 64
/* An instruction that reads more slots than this is left to the machine. */
#define MOST_READ 32
#define EVERY_GAME UINT32_MAX

typedef struct odds_known_result {
    uint32_t word;
    uint32_t game; /* The one in which it holds, or EVERY_GAME. */
} known_result;

/* Lists the slots that an instruction reads and that may differ within a game. Returns false if
 * they are too many. */
static inline bool list_read(const odds_machine *m, uint32_t at, uint32_t *slots, size_t *count)
{
    const odds_instruction *instruction = &m->program->code[at];
    const odds_site *site = &m->program->sites[at];
    odds_slot_list inherited =
        instruction->code == ODDS_OP_CALL ? odds_callee(m, at)->inherits : (odds_slot_list){0};
    *count = 0;
    if (2 + site->list_count + inherited.count > MOST_READ)
        return false;
    if (instruction->a != ODDS_NONE)
        slots[(*count)++] = instruction->a;
    if (instruction->b != ODDS_NONE)
        slots[(*count)++] = instruction->b;
    for (size_t i = 0; i < site->list_count; i++)
        if (site->list[i].slot != ODDS_NONE)
            slots[(*count)++] = site->list[i].slot;
    for (size_t i = 0; i < inherited.count; i++)
        slots[(*count)++] = inherited.slots[i];
    return true;
}

/* `key` is the instruction, and then the words of the `count` slots that it reads. */
static odds_status keep(odds_ctx *ctx, odds_known_results *known, odds_snapshots *table,
                        const uint32_t *key, size_t count, odds_datum value, uint32_t game,
                        uint32_t *word)
{
    known_result *results = odds_memory_grow(ctx, known->results, &known->capacity,
                                             known->keys.count + 1, sizeof *results);
    if (results == NULL)
        return ODDS_ERR_MEMORY;
    known->results = results;
    double before = table->bytes;
    size_t number = 0;
    odds_status status = odds_snapshots_lasting_word(ctx, table, value, word);
    if (status == ODDS_OK)
        status = odds_index_add(ctx, &known->keys, key, (1 + count) * sizeof *key, &number);
    if (status == ODDS_OK)
        results[number] = (known_result){*word, game};
    known->bytes += BYTES_PER_RESULT + table->bytes - before;
    return status;
}

/* Leaves *out unset if the call needs a frame: it is the user's own, or has dice to go through. */
static odds_status call_library(odds_machine *m, uint32_t at, odds_datum *out)
{
    const odds_function *function = odds_callee(m, at);
    odds_datum arguments[MOST_READ] = {0};
    size_t count = m->program->sites[at].list_count;
    bool at_once = function->native != NULL;
    odds_status status = at_once ? odds_arguments_convert(m, at, function, arguments) : ODDS_OK;
    for (size_t i = 0; i < count; i++)
        at_once = at_once && arguments[i].kind != ODDS_DIE;
    if (status == ODDS_OK && at_once)
        status = function->native->run(m, arguments, out);
    for (size_t i = 0; i < count; i++)
        odds_datum_clear(m->ctx, &arguments[i]);
    return status;
}

odds_status odds_known_result(odds_machine *m, odds_known_results *known, odds_snapshots *table,
                              uint32_t at, const uint32_t *words, const bool *varies, uint32_t *out)
{
    uint32_t slots[MOST_READ], key[1 + MOST_READ];
    size_t count = 0;
    *out = ODDS_NO_WORD;
    if (!list_read(m, at, slots, &count))
        return ODDS_OK;
    key[0] = at;
    for (size_t i = 0; i < count; i++)
        key[1 + i] = words[slots[i]];
    size_t number = odds_index_find(&known->keys, key, (1 + count) * sizeof *key);
    const known_result *result = number != ODDS_ABSENT ? &known->results[number] : NULL;
    if (result != NULL && (result->game == EVERY_GAME || result->game == known->game))
        *out = result->word;
    if (*out != ODDS_NO_WORD || known->bytes > MOST_BYTES)
        return ODDS_OK;
    for (size_t i = 0; i < count; i++)
        if (varies[slots[i]])
            odds_datum_put(m->ctx, &m->slots[slots[i]],
                           odds_datum_copy(odds_snapshots_value(table, words[slots[i]])));
    bool calls = m->program->code[at].code == ODDS_OP_CALL;
    odds_datum value = {0};
    odds_status status = odds_instruction_check(m, at);
    if (status == ODDS_OK)
        status = calls ? call_library(m, at, &value) : odds_instruction_apply(m, at, &value);
    if (status == ODDS_OK && calls && value.kind == ODDS_UNSET)
        known->wanted = true;
    else if (status == ODDS_OK)
        status = keep(m->ctx, known, table, key, count, value, EVERY_GAME, out);
    odds_datum_clear(m->ctx, &value);
    if (status != ODDS_OK)
        *out = ODDS_NO_WORD;
    return odds_leave_to_machine(m->ctx, status);
}

odds_status odds_known_results_keep_call(odds_machine *m, odds_known_results *known,
                                         odds_snapshots *table, uint32_t at, odds_datum value,
                                         bool at_any_depth)
{
    uint32_t slots[MOST_READ], key[1 + MOST_READ], word = 0;
    size_t count = 0;
    if (!known->wanted || known->bytes > MOST_BYTES || !list_read(m, at, slots, &count))
        return ODDS_OK;
    key[0] = at;
    double before = table->bytes;
    odds_status status = ODDS_OK;
    for (size_t i = 0; i < count && status == ODDS_OK; i++)
        status = odds_snapshots_lasting_word(m->ctx, table, m->slots[slots[i]], &key[1 + i]);
    known->bytes += table->bytes - before;
    return status == ODDS_OK ? keep(m->ctx, known, table, key, count, value,
                                    at_any_depth ? EVERY_GAME : known->game, &word)
                             : status;
}

void odds_known_results_free(odds_ctx *ctx, odds_known_results *known)
{
    odds_index_free(ctx, &known->keys);
    odds_memory_free(ctx, known->results);
    *known = (odds_known_results){0};
}

odds_status odds_leave_to_machine(odds_ctx *ctx, odds_status status)
{
    if (status != ODDS_ERR_INPUT && status != ODDS_ERR_OVERFLOW && status != ODDS_ERR_LIMIT)
        return status;
    odds_ctx_forget(ctx);
    return ODDS_OK;
}
