#include "sim/lanes.h"

#include "sim/kernels.h"
#include "sim/picker.h"

#include <string.h>

enum {
    CACHE_LINE = 64,
    STEPS_PER_WORK = 10,
    MAX_TALLY = 65536, /* A result with a wider range is counted by hashing. */
};

struct odds_lanes {
    odds_strands strands;
    odds_words words[ODDS_PLAN_CUPS];
    unsigned char unfair[ODDS_COLUMNS];
    int32_t values[ODDS_LANES];
    unsigned dice_left[ODDS_PLAN_CUPS]; /* In each cup's words. */
    odds_random spare;                  /* For what is drawn lane by lane. */
    odds_pickers pickers;

    odds_ctx *ctx;
    odds_status status;
    const odds_plan *plan;
    const odds_kernels *kernels;
    char *rows;
    size_t row_bytes;
    uint64_t *tally;
    size_t tally_count; /* 0 if the range is too wide. */
    void *memory;
};

static const odds_kernels *choose_kernels(const odds_ctx *ctx, size_t lane_bytes)
{
    static const odds_kernels *const portable[] = {&odds_kernels_8, &odds_kernels_16,
                                                   &odds_kernels_32};
#ifdef ODDS_HAVE_AVX2
    static const odds_kernels *const avx2[] = {&odds_kernels_8_avx2, &odds_kernels_16_avx2,
                                               &odds_kernels_32_avx2};
    if (!ctx->plain && lane_bytes == 1 && __builtin_cpu_supports("avx512bw"))
        return &odds_kernels_8_avx512;
    if (!ctx->plain && __builtin_cpu_supports("avx2"))
        return avx2[lane_bytes / 2];
#endif
    (void)ctx;
    return portable[lane_bytes / 2];
}

static size_t whole_lines(size_t bytes)
{
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

/* One allocation, on cache lines of its own, so that no vector straddles two. */
odds_lanes *odds_lanes_new(odds_ctx *ctx, const odds_plan *plan)
{
    uint64_t range = (uint64_t)((int64_t)plan->root->high - plan->root->low + 1);
    size_t tally_count = range <= MAX_TALLY ? (size_t)range : 0;
    size_t row_bytes = ODDS_LANES * plan->lane_bytes;
    size_t rows_at = whole_lines(sizeof(odds_lanes));
    size_t tally_at = rows_at + plan->root->rows * row_bytes;
    size_t bytes = tally_at + whole_lines(tally_count * sizeof(uint64_t));
    char *memory = odds_memory_new(ctx, bytes + CACHE_LINE, 1);
    if (!memory)
        return NULL;
    char *start = memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    odds_lanes *lanes = (odds_lanes *)start;
    lanes->plan = plan;
    lanes->kernels = choose_kernels(ctx, plan->lane_bytes);
    lanes->rows = start + rows_at;
    lanes->row_bytes = row_bytes;
    lanes->tally = (uint64_t *)(start + tally_at);
    lanes->tally_count = tally_count;
    lanes->memory = memory;
    return lanes;
}

void odds_lanes_free(odds_ctx *ctx, odds_lanes *lanes)
{
    if (!lanes)
        return;
    odds_pickers_free(ctx, &lanes->pickers);
    odds_memory_free(ctx, lanes->memory);
}

/* ---- Rolling. Each function is given the row for its result, and may use those after it. ---- */

static void roll(odds_lanes *lanes, const odds_part *part, char *out);

/* Charges for a row of the part; false once the run has failed, when rows hold stand-ins and are
 * not counted. Loops charge each turn, so that a trial of very many dice can stop half way. */
static bool charge(odds_lanes *lanes, const odds_part *part)
{
    uint64_t steps = (uint64_t)part->work * STEPS_PER_WORK * lanes->plan->lane_bytes;
    if (lanes->status == ODDS_OK)
        lanes->status = odds_ctx_spend(lanes->ctx, steps);
    return lanes->status == ODDS_OK;
}

static void shake_cup(odds_lanes *lanes, odds_cup cup, odds_words *words)
{
    lanes->kernels->shake(&lanes->strands, words, cup.rolls, cup.unfair, lanes->unfair);
    size_t columns[ODDS_COLUMNS], count = 0;
    const unsigned char *end = lanes->unfair + ODDS_COLUMNS;
    for (const unsigned char *at = lanes->unfair; (at = memchr(at, 1, (size_t)(end - at))); at++)
        columns[count++] = (size_t)(at - lanes->unfair);
    for (size_t first = 0; count > 0 && first < ODDS_LANES; first += ODDS_COLUMNS) {
        for (size_t i = 0; i < count; i++) {
            uint16_t *word = &words->each[first + columns[i]];
            while ((uint16_t)((uint32_t)*word * cup.rolls) < cup.unfair)
                *word = (uint16_t)(odds_random_next(&lanes->spare) >> 48);
        }
    }
}

/* Takes a die from the part's cup, and returns how many are left in its words. */
static unsigned take_die(odds_lanes *lanes, const odds_part *part)
{
    odds_cup cup = lanes->plan->cups[part->cup];
    if (lanes->dice_left[part->cup] == 0) {
        shake_cup(lanes, cup, &lanes->words[part->cup]);
        lanes->dice_left[part->cup] = cup.dice;
    }
    return --lanes->dice_left[part->cup];
}

static bool is_coin(const odds_part *part)
{
    return part->kind == ODDS_PART_FAIR && part->high - part->low == 1;
}

static void roll_fair(odds_lanes *lanes, const odds_part *part, char *out)
{
    odds_words *words = &lanes->words[part->cup];
    unsigned left = take_die(lanes, part);
    if (is_coin(part)) {
        lanes->kernels->flip(out, words, left, part->high, part->low);
        return;
    }
    odds_cup cup = lanes->plan->cups[part->cup];
    uint16_t spent = 1;
    for (unsigned taken = left + 1; taken < cup.dice; taken++)
        spent = (uint16_t)(spent * cup.sides);
    lanes->kernels->roll(out, words->each, spent, cup.sides, part->low);
}

static void roll_weighted(odds_lanes *lanes, const odds_part *part, char *out)
{
    const odds_picker *picker = NULL;
    if (lanes->status == ODDS_OK)
        lanes->status = odds_pickers_find(lanes->ctx, &lanes->pickers, part->die, &picker);
    odds_random random = lanes->spare;
    for (size_t i = 0; i < ODDS_LANES; i++)
        lanes->values[i] = picker ? (int32_t)odds_picker_roll(picker, &random) : part->low;
    lanes->spare = random;
    lanes->kernels->load(out, lanes->values);
}

static void roll_sum(odds_lanes *lanes, const odds_part *part, char *out)
{
    char *die = out + lanes->row_bytes;
    roll(lanes, part->a, out);
    for (size_t i = 1; i < part->count && charge(lanes, part->a); i++) {
        roll(lanes, part->a, die);
        lanes->kernels->add(out, die);
    }
}

/* Every lane rolls as many dice as any needs, and adds up its own share. */
static void roll_chain(odds_lanes *lanes, const odds_part *part, char *out)
{
    char *count = out + lanes->row_bytes, *die = count + lanes->row_bytes;
    roll(lanes, part->a, count);
    lanes->kernels->fill(out, 0);
    int32_t most = lanes->kernels->reach(count);
    for (int32_t done = 0; done < most && charge(lanes, part->b); done++) {
        roll(lanes, part->b, die);
        lanes->kernels->add_chained(out, die, count, done);
    }
}

static void roll_map(odds_lanes *lanes, const odds_part *part, char *out)
{
    char *die = out + lanes->row_bytes;
    const odds_step *steps = part->steps;
    if (is_coin(part->a)) { /* As every 4+ on a d6 is. */
        lanes->kernels->flip(out, &lanes->words[part->a->cup], take_die(lanes, part->a),
                             (int32_t)steps[1].score, (int32_t)steps[0].score);
        return;
    }
    roll(lanes, part->a, die);
    lanes->kernels->score(out, die, (int32_t)steps[1].from, (int32_t)steps[1].score,
                          (int32_t)steps[0].score);
    for (size_t i = 2; i < part->count; i++)
        lanes->kernels->rescore(out, die, (int32_t)steps[i].from, (int32_t)steps[i].score);
}

/* Batcher's merge exchange: a sorting network for any count (Knuth, volume 3, 5.2.2 M). */
static void sort_rows(const odds_lanes *lanes, char *rows, size_t count)
{
    size_t top = 1;
    while (2 * top < count)
        top *= 2;
    for (size_t bit = top; bit > 0; bit /= 2) {
        for (size_t limit = top, side = 0, gap = bit; gap > 0;) {
            for (size_t i = 0; i + gap < count; i++)
                if ((i & bit) == side)
                    lanes->kernels->order(rows + i * lanes->row_bytes,
                                          rows + (i + gap) * lanes->row_bytes);
            gap = limit - bit;
            limit /= 2;
            side = bit;
        }
    }
}

/* A row for each die, highest first. Returns how many. */
static size_t roll_sorted(odds_lanes *lanes, const odds_dice *pool, char *out)
{
    size_t count = 0;
    for (; pool; pool = pool->next)
        for (size_t i = 0; i < pool->count; i++)
            roll(lanes, pool->die, out + count++ * lanes->row_bytes);
    sort_rows(lanes, out, count);
    return count;
}

static void roll_keep(odds_lanes *lanes, const odds_part *part, char *out)
{
    char *dice = out + lanes->row_bytes;
    size_t count = roll_sorted(lanes, part->pool, dice);
    lanes->kernels->fill(out, 0);
    for (size_t i = 0; i < count; i++)
        if (part->times[i] != 0)
            lanes->kernels->add_times(out, dice + i * lanes->row_bytes, (int32_t)part->times[i]);
}

static void roll_opposed(odds_lanes *lanes, const odds_part *part, char *out)
{
    size_t row = lanes->row_bytes;
    char *attack = out + row;
    size_t attackers = roll_sorted(lanes, part->pool, attack);
    char *defence = attack + attackers * row;
    size_t defenders = roll_sorted(lanes, part->defence, defence);
    size_t pairs = attackers < defenders ? attackers : defenders;
    lanes->kernels->fill(out, 0);
    for (size_t i = 0; i < pairs; i++)
        lanes->kernels->add_wins(out, attack + i * row, defence + i * row, part->floor);
    if (!part->spare_scores || pairs == attackers)
        return;
    lanes->kernels->fill(defence, part->floor);
    for (size_t i = pairs; i < attackers; i++)
        lanes->kernels->add_wins(out, attack + i * row, defence, part->floor);
}

static void roll(odds_lanes *lanes, const odds_part *part, char *out)
{
    switch (part->kind) {
    case ODDS_PART_CONSTANT:
        lanes->kernels->fill(out, part->low);
        break;
    case ODDS_PART_FAIR:
        roll_fair(lanes, part, out);
        break;
    case ODDS_PART_WEIGHTED:
        roll_weighted(lanes, part, out);
        break;
    case ODDS_PART_SUM:
        roll_sum(lanes, part, out);
        break;
    case ODDS_PART_CHAIN:
        roll_chain(lanes, part, out);
        break;
    case ODDS_PART_MAP:
        roll_map(lanes, part, out);
        break;
    case ODDS_PART_COMBINE:
        roll(lanes, part->a, out);
        roll(lanes, part->b, out + lanes->row_bytes);
        lanes->kernels->combine(out, out + lanes->row_bytes, part->op);
        break;
    case ODDS_PART_KEEP:
        roll_keep(lanes, part, out);
        break;
    case ODDS_PART_OPPOSED:
        roll_opposed(lanes, part, out);
        break;
    }
}

/* ---- Blocks ---- */

static void start_block(odds_lanes *lanes, odds_random_key key)
{
    for (size_t i = 0; i < ODDS_STRANDS; i++) {
        odds_random strand = odds_random_start(key, i);
        lanes->strands.a[i] = strand.a;
        lanes->strands.b[i] = strand.b;
        lanes->strands.c[i] = strand.c;
        lanes->strands.d[i] = strand.d;
    }
    lanes->spare = odds_random_start(key, ODDS_STRANDS);
    memset(lanes->dice_left, 0, sizeof lanes->dice_left);
}

static odds_status count_row(odds_ctx *ctx, odds_lanes *lanes, size_t trials, odds_counter *counter)
{
    counter->attempts += trials;
    if (lanes->tally_count > 0) {
        lanes->kernels->tally(lanes->rows, trials, lanes->plan->root->low, lanes->tally_count,
                              lanes->tally);
        return ODDS_OK;
    }
    odds_status status = ODDS_OK;
    lanes->kernels->store(lanes->values, lanes->rows);
    for (size_t i = 0; status == ODDS_OK && i < trials; i++)
        status = odds_counter_add(ctx, counter, (odds_record){0, lanes->values[i]}, 1);
    return status == ODDS_OK ? odds_ctx_spend(ctx, (uint64_t)trials * STEPS_PER_WORK) : status;
}

odds_status odds_lanes_run(odds_ctx *ctx, odds_lanes *lanes, odds_random_key key, uint64_t trials,
                           odds_counter *counter)
{
    const odds_part *root = lanes->plan->root;
    start_block(lanes, key);
    lanes->ctx = ctx;
    while (lanes->status == ODDS_OK && trials > 0) {
        size_t row_trials = trials < ODDS_LANES ? (size_t)trials : ODDS_LANES;
        trials -= row_trials;
        roll(lanes, root, lanes->rows);
        if (lanes->status == ODDS_OK)
            lanes->status = count_row(ctx, lanes, row_trials, counter);
        charge(lanes, root);
    }
    return lanes->status;
}

odds_status odds_lanes_flush(odds_ctx *ctx, const odds_lanes *lanes, odds_counter *counter)
{
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < lanes->tally_count; i++) {
        odds_record record = {0, lanes->plan->root->low + (int64_t)i};
        if (lanes->tally[i] > 0)
            status = odds_counter_add(ctx, counter, record, lanes->tally[i]);
    }
    return status;
}
